#include "scenes/spin/grounds/grounds.h"

enum { LARGE_COLUMNS = 24, BALL_COLUMNS = 11, LARGE_ROWS = 6, SMALL_COLUMNS = 6, SMALL_ROWS = 3 };

/* Its waves repeat in this many seconds, so the clock can wrap without a jump. */
#define FLAG_PERIOD 60.0f
#define CALM_HEADING 0.3f /* radians from +x toward +z */
#define LIFTING_WIND 3.0f /* m/s; tuned, to take half the slack out of it */

/* The emblem, in heights of the flag. */
#define BALL_X 1.12f
#define BALL_RADIUS 0.21f
#define HEM 0.004f /* from one colour to the next */

/* A flag at one moment. */
typedef struct Cloth {
    const Flag *flag;
    vec3s along, across; /* its arm, and level with that */
    float time;
    float slack; /* 1 in a calm, and 0 in a gale */
    float pace;  /* of its ripples */
} Cloth;

/* A sine that turns `turns` times in FLAG_PERIOD, travelling down the wind. */
static float wave(float seconds, float turns, float lag) {
    return sinf(TAU * roundf(turns) * seconds / FLAG_PERIOD - lag);
}

static Cloth cloth_at(const Flag *flag, vec3s wind, double clock) {
    /* No two flags are in step. */
    const float time = (float)fmod(clock, (double)FLAG_PERIOD) + flag->top.x + 0.37f * flag->top.z;
    const float speed = glms_vec3_norm(wind);
    const float heading =
        (speed > 0.0f ? atan2f(wind.z, wind.x) : CALM_HEADING) + 0.1f * wave(time, 7, 0.0f);
    return (Cloth){.flag = flag,
                   .along = V3(cosf(heading), 0.0f, sinf(heading)),
                   .across = V3(-sinf(heading), 0.0f, cosf(heading)),
                   .time = time,
                   .slack = 1.0f / (1.0f + glm_pow2(speed / LIFTING_WIND)),
                   .pace = fminf(roundf(speed), 12.0f) / 5.0f + 0.3f};
}

/* `u` runs from the pole and `v` down from the arm, each from 0 to 1. Those two edges are tied, so
 * the far corner swings most: lazily in a calm, and in quick ripples in a wind. */
static vec3s cloth_point(const Cloth *cloth, float u, float v) {
    const vec2s size = cloth->flag->size;
    const float freedom = sqrtf(u * v);
    const float swing = wave(cloth->time, 67 * cloth->pace, 9.0f * u + 2.5f * v * cloth->slack);
    const float ripple = wave(cloth->time, 149 * cloth->pace, 17.0f * u - 3.0f * v);
    const float out = freedom * (0.11f * swing + 0.05f * (1.0f - cloth->slack) * ripple);
    const float gathered = 1.0f - 0.1f * cloth->slack * v * v;
    const vec3s flat = vec3_along(vec3_along(cloth->flag->top, cloth->along, size.x * u * gathered),
                                  VEC3_UP, -size.y * v);
    return vec3_along(flat, cloth->across, size.y * out);
}

/* The emblem is a ball at the end of a curved path. The grid's lines follow its outline, so that
 * few points give it sharp edges. This fills in one column. */
static void lay_emblem(const Cloth *cloth, int column, vec3s *points, vec3s *colors) {
    const vec3s white = {{0.55f, 0.6f, 0.7f}}, gold = {{0.55f, 0.36f, 0.03f}};
    const int first = LARGE_COLUMNS - BALL_COLUMNS - 2, round = column - first;
    const float length = cloth->flag->size.x / cloth->flag->size.y;
    const float angle = GLM_PIf * (float)int_clamp(round, 0, BALL_COLUMNS - 1) / (BALL_COLUMNS - 1);
    const float x = round < 0 ? (BALL_X - BALL_RADIUS - HEM) * (float)column / (float)(first - 1)
                    : round < BALL_COLUMNS ? BALL_X - BALL_RADIUS * cosf(angle)
                                           : glm_lerp(BALL_X + BALL_RADIUS, length,
                                                      0.5f * (float)(round - BALL_COLUMNS + 1));
    const float middle = 0.4f + 0.55f * glm_pow2(fminf(x - BALL_X + BALL_RADIUS, 0.0f));
    const float half = round < 0 ? 0.015f + 0.07f * x : BALL_RADIUS * sinf(angle);
    const float down[LARGE_ROWS] = {0.0f,          middle - half - HEM, middle - half,
                                    middle + half, middle + half + HEM, 1.0f};
    for (int row = 0; row < LARGE_ROWS; row++) {
        const bool inside = (row == 2 || row == 3) && round < BALL_COLUMNS;
        points[row * LARGE_COLUMNS + column] = cloth_point(cloth, x / length, down[row]);
        colors[row * LARGE_COLUMNS + column] = !inside     ? cloth->flag->color
                                               : round < 0 ? gold
                                                           : white;
    }
}

void flag_draw(const Flag *flag, vec3s wind, double clock, DrawList *list) {
    const Cloth cloth = cloth_at(flag, wind, clock);
    const Material material = {flag->color, .roughness = 0.8f, .glow = 0.12f};
    vec3s points[LARGE_COLUMNS * LARGE_ROWS], colors[LARGE_COLUMNS * LARGE_ROWS];
    if (flag->emblem) {
        for (int column = 0; column < LARGE_COLUMNS; column++) {
            lay_emblem(&cloth, column, points, colors);
        }
        draw_sheet(list, points, colors, LARGE_COLUMNS, LARGE_ROWS, &material);
    } else {
        for (int i = 0; i < SMALL_COLUMNS * SMALL_ROWS; i++) {
            const int row = i / SMALL_COLUMNS;
            points[i] = cloth_point(&cloth, (float)(i % SMALL_COLUMNS) / (SMALL_COLUMNS - 1),
                                    (float)row / (SMALL_ROWS - 1));
        }
        draw_sheet(list, points, NULL, SMALL_COLUMNS, SMALL_ROWS, &material);
    }
    draw_mesh_between(list, &(Instance){.mesh = flag->arm}, flag->top,
                      vec3_along(flag->top, cloth.along, 1.02f * flag->size.x),
                      0.014f * flag->size.y);
}
