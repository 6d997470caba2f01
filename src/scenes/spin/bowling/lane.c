#include "scenes/spin/bowling/lane.h"
#include "scenes/spin/grounds/clubhouse.h"

#define PIN_PITCH 0.3048f
#define GUTTER_WIDTH 0.24f
#define GUTTER_Y (LANE_Y - 0.06f)
#define GUTTER_EDGE (LANE_HALF_WIDTH + GUTTER_WIDTH)
#define CAPPING_WIDTH 0.1f
#define CAPPING_Y (LANE_Y + 0.05f)
#define LANE_START (FOUL_LINE + 0.5f)
#define RAMP_START (LANE_START + 1.7f)
#define APPROACH_START 1.4f
#define BACK_WALL (LANE_END - 0.9f)
#define HOUSE_HEIGHT 0.85f

enum { LANE_BOARDS = 39 };

vec3s bowling_lane_pin(int index) {
    const int row = (index >= 1) + (index >= 3) + (index >= 6);
    const int place = index - row * (row + 1) / 2;
    return V3(PIN_PITCH * ((float)place - 0.5f * (float)row), LANE_Y,
              HEAD_PIN - 0.8660254f * PIN_PITCH * (float)row);
}

static void add_markings(MeshPen *pen) {
    const float y = LANE_Y + 0.0008f;
    const float board = 2.0f * LANE_HALF_WIDTH / LANE_BOARDS;
    pen->material = (Material){{{0.06f, 0.015f, 0.008f}}, .roughness = 0.15f};
    garden_patch(pen, V2(-LANE_HALF_WIDTH, FOUL_LINE - 0.015f),
                 V2(LANE_HALF_WIDTH, FOUL_LINE + 0.015f), y);
    for (int i = -3; i <= 3; i++) {
        const float x = 5.0f * board * (float)i;
        const float z = FOUL_LINE - 4.7f + 0.3f * fabsf((float)i);
        const vec3s arrow[] = {V3(x - 0.022f, y, z), V3(x + 0.022f, y, z), V3(x, y, z - 0.28f)};
        mesh_polygon(GARDEN_TRIM(pen), arrow, COUNT(arrow));
        garden_ring(pen, V3(x, y, FOUL_LINE - 1.9f), 0.0f, 0.014f);
        garden_ring(pen, V3(x, y, FOUL_LINE + 0.2f), 0.0f, 0.014f);
    }
}

static vec3s gutter_point(float u, float v, Material *material, const void *user) {
    (void)material;
    const float *left = user;
    return V3(*left + GUTTER_WIDTH * u, glm_lerp(LANE_Y, GUTTER_Y, sinf(u * GLM_PIf)),
              glm_lerp(LANE_START, LANE_END, v));
}

/* The booth over the pins. */
static void add_pin_house(MeshPen *pen) {
    const vec3s board = PIN_BOARD;
    const float depth = board.z - BACK_WALL;
    const float middle = (board.z + BACK_WALL) / 2;
    pen->material = garden_green;
    mesh_box(pen, V3(0, (HOUSE_HEIGHT + 2.3f) / 2, middle), V3(3.0f, 2.3f - HOUSE_HEIGHT, depth));
    for (int side = -1; side <= 1; side += 2) {
        const float s = (float)side;
        pen->material = garden_varnish;
        mesh_box(pen, V3(s * (GUTTER_EDGE + 1.5f) / 2, HOUSE_HEIGHT / 2, middle),
                 V3(1.5f - GUTTER_EDGE, HOUSE_HEIGHT, depth));
        pen->material = garden_white;
        mesh_box(pen, V3(s * 1.55f, 1.25f, board.z), V3(0.14f, 2.5f, 0.14f));
    }
    mesh_box(pen, V3(0, HOUSE_HEIGHT + 0.04f, board.z), V3(3.1f, 0.08f, 0.08f));
    mesh_box(pen, V3(0, 2.4f, middle), V3(3.3f, 0.2f, depth + 0.2f));
    pen->material = garden_black;
    const vec3s mouth = bowling_lane_return(board.z);
    mesh_cylinder(GARDEN_TRIM(pen), mouth, vec3_along(mouth, VEC3_AHEAD, -0.004f), 0.14f);
}

/* The approach slopes up to the lane, so that a ball laid down early still rolls onto it. */
static void add_approach(MeshPen *pen) {
    const float x = ALLEY_HALF_WIDTH, y = CLUBHOUSE_FLOOR + 0.002f;
    const float run = RAMP_START - LANE_START, length = hypotf(run, LANE_Y - y);
    pen->material = (Material){{{0.42f, 0.24f, 0.09f}}, .roughness = 0.35f};
    garden_boards(pen, V2(-x, RAMP_START), V2(x, APPROACH_START), y, 32, 3.0f);
    garden_solid(pen, V3(-x, -0.5f, RAMP_START), V3(x, 0.001f, APPROACH_START));
    pen->pose = (Pose){V3(0, y, RAMP_START), quat_yaw_pitch(0.0f, atan2f(LANE_Y - y, run))};
    garden_boards(pen, V2(-x, -length), V2(x, 0.0f), 0.0f, 32, 3.0f);
    garden_solid(pen, V3(-x, -0.3f, -length), V3(x, 0.0f, 0.1f));
    pen->material = garden_varnish;
    mesh_box(GARDEN_TRIM(pen), V3(0, -0.102f, -length / 2), V3(2 * x, 0.2f, length));
    pen->pose = pose_at(VEC3_ZERO);
}

vec3s bowling_lane_return(float z) {
    const float risen = glm_smoothstep(-3.6f, BALL_STAND.z - 0.1f, z);
    return V3(glm_lerp(1.12f, BALL_STAND.x, risen),
              glm_lerp(0.26f, BALL_STAND.y + BOWLING_RADIUS, risen), z);
}

static void add_return(MeshPen *pen) {
    enum { POINTS = 14 };
    const float gauge = 0.065f, drop = 0.103f;
    pen->material = garden_steel;
    pen->sides = 8;
    for (int side = -1; side <= 1; side += 2) {
        vec3s rail[POINTS];
        for (int i = 0; i < POINTS; i++) {
            const float z =
                i == 0 ? PIN_BOARD.z
                       : glm_lerp(-3.7f, BALL_STAND.z - 0.12f, (float)(i - 1) / (POINTS - 2));
            rail[i] = glms_vec3_add(bowling_lane_return(z), V3(gauge * (float)side, -drop, 0));
        }
        mesh_tube(pen, rail, POINTS, 0.012f);
    }
    /* Studs cradle the ball on its stand, so that a reaching hand does not brush it off. */
    pen->material = garden_brass;
    for (int stud = 0; stud < 4; stud++) {
        const vec3s at = glms_vec3_add(
            BALL_STAND, V3(stud < 2 ? -0.055f : 0.055f, 0.004f, stud % 2 ? -0.055f : 0.055f));
        mesh_sphere(GARDEN_TRIM(pen), at, 0.02f);
        mesh_collider(pen, shape_at(shape_sphere(0.02f), at));
    }
    pen->sides = 0;
    pen->material = garden_varnish;
    for (int post = 0; post < 13; post++) {
        const vec3s ball = bowling_lane_return(-2.0f - 1.5f * (float)post);
        const float top = ball.y - drop - 0.012f;
        mesh_box(pen, V3(ball.x, top / 2, ball.z), V3(0.17f, top, 0.04f));
    }
}

void bowling_lane_build(Stage *stage) {
    const float length = LANE_START - LANE_END;
    const float middle = (LANE_START + LANE_END) / 2;
    const float outer = ALLEY_HALF_WIDTH;
    Prop *prop = garden_begin_fixed(stage, "lane", SUBSTANCE_LANE);
    MeshPen *pen = &prop->pen;
    /* The oil shows as a higher gloss. */
    pen->material = (Material){{{0.42f, 0.22f, 0.075f}}, .roughness = 0.1f};
    garden_boards(pen, V2(-LANE_HALF_WIDTH, OIL_END), V2(LANE_HALF_WIDTH, LANE_START), LANE_Y,
                  LANE_BOARDS, 3.0f);
    pen->material = (Material){{{0.5f, 0.3f, 0.12f}}, .roughness = 0.5f};
    garden_boards(pen, V2(-LANE_HALF_WIDTH, LANE_END), V2(LANE_HALF_WIDTH, OIL_END), LANE_Y,
                  LANE_BOARDS, 3.0f);
    add_markings(pen);
    pen->material.timbre = TIMBRE_WOOD;
    garden_solid(pen, V3(-LANE_HALF_WIDTH, -0.5f, LANE_END),
                 V3(LANE_HALF_WIDTH, LANE_Y, LANE_START));
    add_approach(pen);
    prop_fix(prop);

    prop = garden_begin_fixed(stage, "backstop", SUBSTANCE_SOFT);
    prop->pen.material = garden_black;
    mesh_box(&prop->pen, V3(0, 0.5f, BACK_WALL - 0.1f), V3(2 * outer, 1.0f, 0.2f));
    garden_patch(&prop->pen, V2(-outer, BACK_WALL), V2(outer, LANE_END), 0.005f);
    prop_fix(prop);

    prop = garden_begin_fixed(stage, "alley", SUBSTANCE_WOOD);
    pen = &prop->pen;
    for (int side = -1; side <= 1; side += 2) {
        const float left = side < 0 ? -GUTTER_EDGE : LANE_HALF_WIDTH;
        pen->material = (Material){{{0.015f, 0.03f, 0.04f}}, .roughness = 0.3f};
        mesh_surface(pen, 12, 1, gutter_point, &left);
        garden_solid(pen, V3(left, -0.5f, LANE_END), V3(left + GUTTER_WIDTH, GUTTER_Y, LANE_START));
        pen->material = garden_varnish;
        mesh_box(pen, V3((float)side * (GUTTER_EDGE + CAPPING_WIDTH / 2), CAPPING_Y / 2, middle),
                 V3(CAPPING_WIDTH, CAPPING_Y, length));
    }
    add_pin_house(pen);
    add_return(pen);
    prop_fix(prop);
}

void bowling_hall_build(Stage *stage) {
    enum { BAYS = 4 };
    static const Clubhouse hall = {
        {{-3.7f, BACK_WALL - 0.4f}}, {{4.3f, 2.4f}}, 3.4f, {{0.2f, 0.05f, 0.03f}}};
    const float lamp_y = 2.95f, bay = 3.9f;
    vec2s planters[2 * (BAYS + 1)];
    clubhouse_build(stage, &hall);
    Prop *prop = prop_begin_fixed(stage, "furniture");
    MeshPen *pen = &prop->pen;
    for (int i = 0; i < COUNT(planters); i++) {
        const int row = i / 2;
        const float side = i % 2 ? 1.0f : -1.0f, z = -5.4f - bay * (float)row;
        clubhouse_pendant(pen, &hall, V3(1.3f * side, lamp_y, z + 0.5f * bay));
        planters[i] = V2(2.436f * side, z);
    }
    clubhouse_pendant(pen, &hall, V3(0, lamp_y, -0.6f));
    const vec3s color = glms_vec3_scale(LAMPLIGHT, 6.0f);
    stage_add_lamp(stage, &(Light){V3(0, lamp_y - 0.45f, -0.6f), .color = color, .radius = 0.15f});
    stage_add_lamp(stage, &(Light){V3(0, lamp_y - 0.4f, -5.4f), V3(0, 0, -13.0f), color, 0.3f});
    stage_add_lamp(stage,
                   &(Light){V3(-0.6f, HOUSE_HEIGHT - 0.05f, HEAD_PIN + 0.45f), V3(1.2f, 0, 0),
                            V3(1.0f, 0.95f, 0.85f), 0.1f, V3(0, -0.3f, -0.95f)});
    clubhouse_slate(pen, SCORE_SLATE, SCORE_SLATE_SIZE);
    for (int side = -1; side <= 1; side += 2) {
        const vec3s hook = glms_vec3_add(SCORE_SLATE, V3(1.6f * (float)side, 0.0f, -0.04f));
        pen->material = garden_brass;
        mesh_cylinder(pen, hook, V3(hook.x, hall.height, hook.z), 0.012f);
        pen->pose = garden_pose(side < 0 ? hall.low.x + 0.45f : hall.high.x - 0.45f, -0.4f,
                                -GLM_PI_2f * (float)side);
        garden_bench(pen);
        pen->pose = pose_at(VEC3_ZERO);
    }
    prop_fix(prop);
    garden_planters(stage, planters, COUNT(planters));
}
