/* A room with a shaded lamp over a table, and the light that is baked for it. */
#include "bake/bake.h"
#include "stage/prop.h"
#include "support/check.h"

enum { UP = 2, DOWN = 3, RED = 0, GREEN = 1, OCCLUSION = 3 };

static const vec3s LAMP = {{0.0f, 2.5f, -1.0f}};
static Arena arena;
static Stage *stage;

static float from_half(uint16_t half) {
    return half == 0 ? 0.0f : ldexpf(1.0f + (float)(half & 1023) / 1024.0f, (half >> 10) - 15);
}

/* What a surface that looks up or down reads from its nearest probe. */
static float probe(vec3s point, int face, int channel) {
    const BakedPlaces *places = &stage->baked->places;
    vec3s cell =
        glms_vec3_scale(glms_vec3_sub(point, places->probe_corner), places->probes_per_metre);
    cell.y += face == UP ? PROBE_LIFT : -PROBE_LIFT;
    return from_half(
        stage->baked->probes[(int)cell.z][face][(int)cell.y][(int)cell.x].raw[channel]);
}

static int build_room(void **state) {
    (void)state;
    stage = ARENA_NEW(&arena, Stage);
    *stage = (Stage){.arena = &arena,
                     .meshes = mesh_set_create(&arena),
                     .world = world_create(&arena, &(WorldDef){.max_bodies = 4, .max_parts = 16}),
                     .placements = ARENA_ARRAY(&arena, Placement, 4),
                     .bounds = {V3(-4, -0.5f, -4), V3(4, 3.5f, 4)},
                     .environment.windows = glms_vec3_one()};
    Prop *room = prop_begin_fixed(stage, NULL);
    room->pen.material.color = V3(0.6f, 0.1f, 0.1f);
    mesh_box(&room->pen, V3(0, -0.1f, 0), V3(8, 0.2f, 8));
    mesh_box(&room->pen, V3(1.5f, 0.8f, -1), V3(1.6f, 0.04f, 1.6f));
    prop_fix(room);
    stage_add_lamp(stage, &(Light){.from = LAMP, .color = V3(5, 5, 5), .facing = V3(0, -1, 0)});
    stage_add_lamp(stage, &(Light){.from = V3(0, 2, -100), .color = V3(5, 5, 5)});
    bake_stage(stage);
    return 0;
}

static int free_room(void **state) {
    (void)state;
    arena_free(&arena);
    return 0;
}

static void a_lamp_falls_off_with_the_square_of_the_distance(void **state) {
    (void)state;
    const double wanted = 5.0 / (LAMP.y * LAMP.y);
    assert_between(probe(V3(0, 0, -1), UP, GREEN), 0.85 * wanted, 1.15 * wanted);
}

static void a_table_shades_and_occludes_the_floor(void **state) {
    (void)state;
    assert_true(probe(V3(2, 0, -1), UP, GREEN) < 0.3f * probe(V3(-2, 0, -1), UP, GREEN));
    assert_between(probe(V3(1.5f, 0, -1), UP, OCCLUSION), 0.2, 1);
    assert_between(probe(V3(-2, 0, -1), UP, OCCLUSION), 0, 0.05);
}

static void the_floor_bounces_its_colour_upward(void **state) {
    (void)state;
    assert_between(probe(V3(0, 3, -1), DOWN, GREEN), 0.005, probe(V3(0, 3, -1), DOWN, RED) / 4);
}

static void the_cube_map_has_the_floor_below_and_nothing_above(void **state) {
    (void)state;
    enum { MIDDLE = REFLECTION_SIZE / 2 };
    const HalfColor below = stage->baked->reflection[DOWN][MIDDLE][MIDDLE];
    assert_true(from_half(below.raw[RED]) > 4 * from_half(below.raw[GREEN]));
    assert_int_equal(stage->baked->reflection[UP][MIDDLE][MIDDLE].raw[3], 0);
}

static uint64_t digest_of(const uint32_t *indices, int count) {
    uint64_t sum = 0; /* the same for any order of triangles */
    for (int i = 0; i < count; i += 3) {
        const uint64_t triangle =
            (uint64_t)indices[i] << 40 | (uint64_t)indices[i + 1] << 20 | indices[i + 2];
        sum += triangle * triangle;
    }
    return sum;
}

static void clusters_hold_every_triangle_once(void **state) {
    (void)state;
    Prop *field = prop_begin_fixed(stage, NULL);
    field->pen.trim = true;
    for (int i = 0; i < 100; i++) {
        mesh_box(&field->pen, V3(cosf((float)i) * (float)i, 0, sinf((float)i) * (float)i),
                 V3(1, 2, 1));
    }
    prop_fix(field);
    const Mesh *mesh = &stage->meshes->meshes[stage->meshes->count - 1];
    const Geometry *geometry = &stage->meshes->levels[0];
    const uint32_t *indices = &geometry->indices[mesh->first_index[0]];
    const uint64_t before = digest_of(indices, mesh->index_count[0]);
    bake_clusters(stage->meshes, &arena);
    assert_true(digest_of(indices, mesh->index_count[0]) == before);
    assert_between(mesh->cluster_count[0], 16, 200);
    int next = mesh->first_index[0];
    for (int i = 0; i < mesh->cluster_count[0]; i++) {
        const MeshCluster *cluster = &mesh->clusters[0][i];
        assert_int_equal(cluster->first_index, next);
        for (; next < cluster->first_index + cluster->index_count; next++) {
            const vec3s corner = geometry->vertices[geometry->indices[next]].position;
            assert_between(glms_vec3_distance(corner, cluster->centre), 0, cluster->radius + 1e-4f);
        }
    }
    assert_int_equal(next, mesh->first_index[0] + mesh->index_count[0]);
}

static void a_distant_lamp_stays_live(void **state) {
    (void)state;
    assert_int_equal(stage->lamp_count, 1);
    assert_true(stage->lamps[0].from.z < -99);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lamp_falls_off_with_the_square_of_the_distance),
        cmocka_unit_test(a_table_shades_and_occludes_the_floor),
        cmocka_unit_test(the_floor_bounces_its_colour_upward),
        cmocka_unit_test(the_cube_map_has_the_floor_below_and_nothing_above),
        cmocka_unit_test(a_distant_lamp_stays_live),
        cmocka_unit_test(clusters_hold_every_triangle_once),
    };
    return cmocka_run_group_tests(tests, build_room, free_room);
}
