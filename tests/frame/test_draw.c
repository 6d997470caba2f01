/* From a draw list to what the GPU is given: views, text, culling, detail and lights. */
#include "frame/diagram.h"
#include "math/random.h"
#include "math/ray.h"
#include "render/batches.h"
#include "support/check.h"

typedef struct Studio {
    Arena arena;
    DrawList *list;
    Batches *batches;
    Instance *sorted;
    View views[MAX_VIEWS];
    FrameEncoder encoder;
} Studio;

/* Two eyes 60 degrees wide, canted 20 degrees outward. */
static void studio_open(Studio *studio) {
    *studio = (Studio){0};
    studio->list = draw_list_create(&studio->arena);
    studio->batches = ARENA_NEW(&studio->arena, Batches);
    studio->sorted = ARENA_ARRAY(&studio->arena, Instance, PASS_KIND_COUNT * MAX_INSTANCES);
    draw_list_begin(studio->list, mesh_set_create(&studio->arena), pose_at(VEC3_ZERO));
    for (int eye = 0; eye < MAX_VIEWS; eye++) {
        studio->views[eye] = (View){{VEC3_ZERO, quat_yaw_pitch(glm_rad(20 - 40 * eye), 0)},
                                    view_flat_fov(1, 1, USUAL_FOV_DEGREES)};
    }
    const vec2s pixels = V2(1000, 1000);
    studio->encoder = (FrameEncoder){.list = studio->list,
                                     .views = studio->views,
                                     .view_count = MAX_VIEWS,
                                     .volume = cull_volume_of(studio->views, MAX_VIEWS, pixels),
                                     .quality = QUALITY_HIGH,
                                     .pixels = pixels,
                                     .share = V2(1, 1)};
}

/* The triangles that the eyes are given for one small ball. */
static int triangles_at(Studio *studio, float bearing, float range) {
    studio->list->instance_count = 0;
    const vec3s place = glms_quat_rotatev(quat_yaw_pitch(glm_rad(bearing), 0), V3(0, 0, -range));
    draw_mesh(studio->list, &(Instance){MESH_SPHERE, pose_at(place), {{0.1f, 0.1f, 0.1f}}});
    batches_build(studio->batches, &studio->encoder, studio->sorted);
    return studio->batches->triangles;
}

TEST(a_lopsided_view_maps_its_angles_to_the_edges_with_y_down) {
    const View view = {pose_at(VEC3_ZERO), {-0.9f, 0.5f, 0.6f, -0.8f}};
    vec2s place;
    assert_true(view_project(&view, V3(tanf(-0.9f), tanf(0.6f), -1), &place));
    assert_near(glms_vec2_norm(place), 0, 1e-6);
    assert_true(view_project(&view, V3(tanf(0.5f), tanf(-0.8f), -1), &place));
    assert_near(glms_vec2_distance(place, V2(1, 1)), 0, 1e-6);
    assert_false(view_project(&view, V3(0, 0, 1), &place));
}

TEST(what_either_canted_eye_sees_is_kept_and_the_rest_culled) {
    Studio studio;
    studio_open(&studio);
    assert_true(triangles_at(&studio, 49, 5) > 0);
    assert_true(triangles_at(&studio, -49, 5) > 0);
    assert_int_equal(triangles_at(&studio, 53, 5), 0);
    assert_int_equal(triangles_at(&studio, 180, 5), 0);
    arena_free(&studio.arena);
}

TEST(a_thing_behind_the_head_casts_only_if_its_shadow_falls_into_view) {
    Studio studio;
    studio_open(&studio);
    KeyLight *sun = &studio.list->environment.key;
    *sun = (KeyLight){V3(0, 0.2f, 1), {{1, 1, 1}}, VEC3_ZERO, 10};
    triangles_at(&studio, 180, 5);
    assert_int_equal(studio.batches->counts[PASS_KIND_SHADOW], 1);
    sun->direction = V3(0, 0.2f, -1);
    triangles_at(&studio, 180, 5);
    assert_int_equal(studio.batches->counts[PASS_KIND_SHADOW], 0);
    arena_free(&studio.arena);
}

static bool is_on_screen(const Studio *studio, vec3s point) {
    bool seen = false;
    for (int eye = 0; eye < MAX_VIEWS; eye++) {
        vec2s place;
        seen |= view_project(&studio->views[eye], point, &place) && glms_vec2_min(place) >= 0 &&
                glms_vec2_max(place) <= 1;
    }
    return seen;
}

TEST(no_glow_or_shadow_that_reaches_a_view_is_culled_and_much_else_is) {
    enum { TRIALS = 4000, POINTS = 40 };
    Studio studio;
    studio_open(&studio);
    Random random = random_seeded(1);
    int strokes_kept = 0;
    int shadows_kept = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const vec3s from = random_in_box(&random, V3(-5, -5, -5), V3(5, 5, 5));
        const vec3s along = random_direction(&random);
        const float radius = random_range(&random, 0, 0.2f);
        const Stroke stroke = {.from = from,
                               .from_radius = radius,
                               .to = vec3_along(from, along, 2),
                               .to_radius = radius};
        const bool has_stroke = cull_volume_has_stroke(&studio.encoder.volume, &stroke);
        const bool has_shadow =
            cull_volume_has_shadow(&studio.encoder.volume, from, radius, glms_vec3_negate(along));
        for (int i = 0; i < POINTS; i++) {
            const vec3s aside = glms_vec3_scale(random_direction(&random), radius);
            const vec3s axis = vec3_along(from, along, random_range(&random, 0, 2));
            assert_true(has_stroke || !is_on_screen(&studio, vec3_along(axis, aside, 3)));
            assert_true(has_shadow ||
                        !is_on_screen(&studio, vec3_along(glms_vec3_add(from, aside), along, i)));
        }
        strokes_kept += has_stroke;
        shadows_kept += has_shadow;
    }
    assert_true(strokes_kept < TRIALS / 3);
    assert_true(shadows_kept < TRIALS / 2);
    arena_free(&studio.arena);
}

TEST(strokes_in_sight_are_copied_in_order) {
    Studio studio;
    studio_open(&studio);
    const Ribbon look = {.color = {{1, 1, 1}}, .radius = 0.01f};
    draw_line(studio.list, &look, V3(0, 0, 5), V3(0, 1, 5));
    draw_line(studio.list, &look, V3(0, 0, -5), V3(0, 1, -5));
    draw_line(studio.list, &look, V3(0, 0, 6), V3(0, 1, 6));
    const vec3s points[] = {{{0, 0, -7}}, {{0, 0, -8}}, {{0, 0, -9}}};
    draw_ribbon(studio.list, &(Ribbon){points, COUNT(points), look.color, look.radius});
    Stroke kept[5];
    assert_int_equal(
        cull_volume_copy_strokes(&studio.encoder.volume, studio.list->strokes, COUNT(kept), kept),
        3);
    assert_vec3_near(V3(kept[0].from.z, kept[1].from.z, kept[2].from.z), V3(-5, -7, -8), 0);
    arena_free(&studio.arena);
}

TEST(far_things_get_fewer_triangles) {
    Studio studio;
    studio_open(&studio);
    assert_true(triangles_at(&studio, 0, 1) > 10 * triangles_at(&studio, 0, 100));
    arena_free(&studio.arena);
}

TEST(the_strongest_lights_are_kept) {
    Studio studio;
    studio_open(&studio);
    for (int i = 1; i <= 20; i++) {
        draw_light(studio.list, &(Light){.color = V3(i, 0, 0)});
    }
    studio.encoder.quality = QUALITY_LOW;
    const FrameUniforms uniforms = uniforms_of(&studio.encoder);
    assert_int_equal(uniforms.light_count, 3);
    assert_near(uniforms.lights[2].color.x, 18, 0);

    /* At high quality the 16 strongest are shared out between highlights and fills, with no loss.
     */
    studio.encoder.quality = QUALITY_HIGH;
    const FrameUniforms high = uniforms_of(&studio.encoder);
    assert_int_equal(high.light_count, GLEAMING_LIGHTS);
    float sum = high.lights[0].color.x + high.lights[1].color.x;
    for (int i = 0; i < high.fill_count; i++) {
        sum += high.fills[i].color.x;
    }
    assert_near(sum, 16 * (5 + 20) / 2.0, 1e-3);
    arena_free(&studio.arena);
}

TEST(text_wraps_at_spaces_and_reads_utf8) {
    Studio studio;
    studio_open(&studio);
    const Text text = {.size = 1, .width = text_width("one two", 1) + 0.01f};
    assert_near(draw_text(studio.list, &text, "one two ω×v\nfour"), 3 * 1.3, 1e-5);
    assert_near(text_height(&text, "one two ω×v\nfour"), 3 * 1.3, 1e-5);
    assert_int_equal(studio.list->quad_counts[LAYER_FLAT], 13);
    assert_near(text_width("\xff\xbf", 1), text_width("?", 1), 0);
    arena_free(&studio.arena);
}

TEST(a_full_list_drops_and_counts) {
    Studio studio;
    studio_open(&studio);
    for (int i = 0; i < MAX_QUADS + 3; i++) {
        draw_particle(studio.list, &(Particle){.radius = 1});
    }
    assert_int_equal(studio.list->quad_counts[LAYER_PARTICLES], MAX_QUADS);
    assert_int_equal(studio.list->dropped, 3);
    arena_free(&studio.arena);
}

/* Whether the line of sight to a point goes through a plate. */
static bool covers(const Quad *plate, vec3s eye, vec3s point) {
    const Ray sight = {eye, glms_vec3_normalize(glms_vec3_sub(point, eye))};
    const float range =
        ray_hit_plane(sight, plate->centre, glms_vec3_crossn(plate->right, plate->up));
    const vec3s off = glms_vec3_sub(ray_point(sight, range), plate->centre);
    return isfinite(range) &&
           fabsf(glms_vec3_dot(off, plate->right)) < glms_vec3_norm2(plate->right) &&
           fabsf(glms_vec3_dot(off, plate->up)) < glms_vec3_norm2(plate->up);
}

TEST(labels_never_cover_each_other_and_a_lone_one_stays_by_its_point) {
    enum { LABELS = 10 };
    const char *const words[] = {"3.1 N", "velocity 25.0 m/s", "length 0.20 m\nbreaks at 0.31 m"};
    Arena arena = {0};
    DrawList *list = draw_list_create(&arena);
    Random random = random_seeded(1);
    const vec3s eye = V3(0, 1.6f, 0);
    for (int trial = 0; trial < 200; trial++) {
        const vec3s way = random_direction(&random);
        const Quad *plates[LABELS];
        draw_list_begin(list, NULL, pose_at(eye));
        for (int i = 0; i < LABELS; i++) {
            const float spread = 0.05f * (float)(trial % 5);
            const vec3s point = vec3_along(eye, vec3_along(way, random_direction(&random), spread),
                                           random_range(&random, 0.4f, 30));
            plates[i] = &list->quads[LAYER_TOP][list->quad_counts[LAYER_TOP]];
            diagram_label(list, point, INK_WHITE, "%s", words[random_below(&random, COUNT(words))]);
            assert_true(i > 0 ||
                        glms_vec3_distance(plates[0]->centre, point) < 2 * plates[0]->half_height);
        }
        for (int pair = 0; pair < LABELS * LABELS; pair++) {
            const Quad *a = plates[pair / LABELS], *b = plates[pair % LABELS];
            for (int k = 0; k < 9 && a != b; k++) {
                const vec3s point = vec3_along(vec3_along(a->centre, a->right, k % 3 - 1), a->up,
                                               floorf(k / 3.0f) - 1);
                assert_false(covers(b, eye, point));
            }
        }
    }
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lopsided_view_maps_its_angles_to_the_edges_with_y_down),
        cmocka_unit_test(what_either_canted_eye_sees_is_kept_and_the_rest_culled),
        cmocka_unit_test(a_thing_behind_the_head_casts_only_if_its_shadow_falls_into_view),
        cmocka_unit_test(no_glow_or_shadow_that_reaches_a_view_is_culled_and_much_else_is),
        cmocka_unit_test(strokes_in_sight_are_copied_in_order),
        cmocka_unit_test(far_things_get_fewer_triangles),
        cmocka_unit_test(the_strongest_lights_are_kept),
        cmocka_unit_test(text_wraps_at_spaces_and_reads_utf8),
        cmocka_unit_test(labels_never_cover_each_other_and_a_lone_one_stays_by_its_point),
        cmocka_unit_test(a_full_list_drops_and_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
