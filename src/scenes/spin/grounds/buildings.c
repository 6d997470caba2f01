#include "scenes/spin/grounds/garden.h"

static const Material concrete = {{{0.42f, 0.4f, 0.37f}}, 0.9f, .pattern = PATTERN_CONCRETE};

/* A roof that slopes on all four sides, up from the middle of its eaves. */
static void hipped_roof(MeshPen *pen, vec3s eaves, vec3s size) {
    const float ridge = (size.x - size.z) / 2;
    for (int side = -1; side <= 1; side += 2) {
        const float s = (float)side;
        const vec3s near_left = glms_vec3_add(eaves, V3(-s * size.x / 2, 0, s * size.z / 2));
        const vec3s near_right = glms_vec3_add(eaves, V3(s * size.x / 2, 0, s * size.z / 2));
        const vec3s far_right = glms_vec3_add(eaves, V3(s * size.x / 2, 0, -s * size.z / 2));
        const vec3s top_right = glms_vec3_add(eaves, V3(s * ridge, size.y, 0));
        const vec3s top_left = glms_vec3_add(eaves, V3(-s * ridge, size.y, 0));
        pen->material = garden_tiles;
        mesh_polygon(pen, (const vec3s[]){near_left, near_right, top_right, top_left}, 4);
        mesh_polygon(pen, (const vec3s[]){near_right, far_right, top_right}, 3);
    }
    pen->material = garden_white;
    mesh_box(pen, vec3_along(eaves, VEC3_UP, -0.1f), V3(size.x, 0.2f, size.z));
}

static void clock_tower(MeshPen *pen) {
    const vec3s dial = V3(0, 7.0f, 0.93f);
    pen->material = garden_white;
    mesh_box(pen, V3(0, 6.4f, 0), V3(1.8f, 3.0f, 1.8f));
    hipped_roof(pen, V3(0, 8.0f, 0), V3(2.42f, 1.4f, 2.4f));
    pen->material = garden_green;
    mesh_cylinder(pen, V3(0, dial.y, 0.8f), V3(0, dial.y, 0.92f), 0.68f);
    pen->material = garden_brass;
    mesh_bar(pen, dial, glms_vec3_add(dial, V3(0.1f, -0.38f, 0)), 0.05f, 0.08f);
    mesh_bar(pen, dial, glms_vec3_add(dial, V3(-0.5f, 0.28f, 0)), 0.05f, 0.06f);
    mesh_cone(pen, V3(0, 9.3f, 0), V3(0, 10.4f, 0), 0.07f, 0.01f);
}

void building_pavilion(MeshPen *pen) {
    pen->material = garden_brick;
    mesh_box(pen, V3(0, 0.25f, 0), V3(16.0f, 0.5f, 8.0f));
    mesh_box(pen, V3(0, 0.12f, 4.4f), V3(3.0f, 0.24f, 0.8f));
    mesh_box(pen, V3(-4.6f, 5.6f, -1.0f), V3(0.9f, 2.6f, 0.7f));
    pen->material = (Material){{{0.5f, 0.43f, 0.32f}}, .roughness = 0.8f};
    mesh_box(pen, V3(0, 2.0f, -1.0f), V3(15.4f, 3.0f, 5.6f));
    hipped_roof(pen, V3(0, 3.6f, 0), V3(17.0f, 2.7f, 9.0f));
    clock_tower(pen);
    for (int bay = -3; bay <= 3; bay++) {
        const float x = 2.2f * (float)bay;
        pen->material = garden_green;
        mesh_rectangle(GARDEN_TRIM(pen), V3(x, bay == 0 ? 1.65f : 2.1f, 1.82f), 1.5f,
                       bay == 0 ? 2.3f : 1.5f);
        pen->material = (Material){{{0.9f, 0.5f, 0.16f}}, 0.2f, .glow = bay % 3 == 1 ? 0.1f : 0.9f};
        for (int pane = 0; pane < 4; pane++) {
            mesh_rectangle(GARDEN_TRIM(pen),
                           V3(x + (pane < 2 ? -0.33f : 0.33f), pane % 2 ? 2.44f : 1.78f, 1.84f),
                           0.56f, 0.56f);
        }
        pen->material = garden_white;
        for (int picket = 0; picket < 8 && bay != 0; picket++) {
            mesh_rectangle(pen, V3(x - 0.96f + 0.275f * (float)picket, 0.95f, 3.86f), 0.1f, 0.9f);
        }
        if (bay != 0) {
            mesh_rectangle(pen, V3(x, 1.42f, 3.87f), 2.2f, 0.1f);
        }
    }
    for (int post = 0; post < 8; post++) {
        mesh_box(pen, V3(2.2f * (float)post - 7.7f, 2.0f, 3.8f), V3(0.18f, 3.0f, 0.18f));
        mesh_box(GARDEN_TRIM(pen), V3(2.2f * (float)post - 7.7f, 3.3f, 3.0f),
                 V3(0.14f, 0.2f, 2.4f));
    }
}

static void spectator(MeshPen *pen, vec3s seat, Random *random) {
    static const vec2s body[] = {{{0.23f, 0.0f}}, {{0.25f, 0.48f}}, {{0.05f, 0.6f}}};
    const float tone = random_range(random, 0.25f, 1.0f);
    const int dress = random_below(random, 8);
    const vec3s cloth = dress < 5 ? garden_color(dress % 3) : garden_white.color;
    const vec3s dye = glms_vec3_scale(cloth, 0.4f + 0.5f * tone);
    MeshPen figure = *GARDEN_TRIM(pen);
    figure.material = (Material){dye, .roughness = 0.9f};
    figure.sides = 6;
    figure.levels = 2;
    mesh_lathe(&figure, seat, VEC3_UP, body, COUNT(body));
    figure.material.color = glms_vec3_scale(V3(0.62f, 0.36f, 0.23f), tone);
    mesh_sphere(&figure, vec3_along(seat, VEC3_UP, 0.71f), 0.125f);
    /* Cards inside the figure are all that is left of it at the coarsest level. */
    figure.levels = pen->levels;
    mesh_rectangle(&figure, vec3_along(seat, VEC3_UP, 0.69f), 0.15f, 0.18f);
    figure.material.color = dye;
    mesh_rectangle(&figure, vec3_along(seat, VEC3_UP, 0.26f), 0.4f, 0.52f);
}

void building_stand(MeshPen *pen, Random *random) {
    enum { ROWS = 6, SEATS = 34 };
    const float width = 24.0f;
    for (int row = 0; row < ROWS; row++) {
        const float top = 0.9f + 0.5f * (float)row;
        const float z = -0.9f * (float)row;
        pen->material = concrete;
        mesh_box(pen, V3(0, top / 2, z), V3(width, top, 0.9f));
        pen->material = (Material){{{0.02f, 0.08f, 0.25f}}, .roughness = 0.5f};
        mesh_rectangle(pen, V3(0, top + 0.2f, z - 0.3f), width - 0.6f, 0.4f);
        for (int seat = 0; seat < SEATS; seat++) {
            const float x = (width - 1.0f) * (((float)seat + 0.5f) / SEATS - 0.5f);
            if (random_unit(random) < 0.72f && seat % 12 != 10) {
                spectator(pen, V3(x + random_range(random, -0.1f, 0.1f), top, z), random);
            }
        }
    }
    pen->material = garden_green;
    mesh_box(pen, V3(0, 3.1f, -5.1f), V3(width, 6.2f, 0.2f));
    for (int post = 0; post <= 4; post++) {
        const float x = width * ((float)post / 4 - 0.5f);
        pen->material = garden_white;
        mesh_box(pen, V3(x, 2.9f, 0.5f), V3(0.16f, 5.8f, 0.16f));
        if (post < 4) {
            garden_bunting(pen, V3(x, 5.3f, 0.7f), V3(x + width / 4, 5.3f, 0.7f), 12);
        }
    }
    hipped_roof(pen, V3(0, 5.9f, -2.3f), V3(width + 1.0f, 1.7f, 6.6f));
}

void building_floodlight(MeshPen *pen) {
    const float height = 17.0f;
    pen->material = garden_steel;
    mesh_cone(pen, VEC3_ZERO, V3(0, height, 0), 0.22f, 0.1f);
    pen->material = garden_black;
    mesh_box(pen, V3(0, height, 0.15f), V3(2.9f, 1.5f, 0.2f));
    pen->material = (Material){{{1.0f, 0.9f, 0.7f}}, .glow = 3.0f};
    for (int lamp = 0; lamp < 8; lamp++) {
        const float x = 0.7f * (float)(lamp % 4) - 1.05f;
        mesh_rectangle(GARDEN_TRIM(pen), V3(x, height + (lamp < 4 ? 0.35f : -0.35f), 0.27f), 0.48f,
                       0.48f);
    }
}
