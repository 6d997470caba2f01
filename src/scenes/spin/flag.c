#include "scenes/spin/grounds.h"

enum { LARGE_COLUMNS = 36, LARGE_ROWS = 22, SMALL_COLUMNS = 8, SMALL_ROWS = 5 };

/* Its waves repeat in this many seconds, so the clock can wrap without a jump. */
#define FLAG_PERIOD 60.0f
#define CALM_HEADING 0.3f /* radians from +x toward +z */
/* Tuned: how far below the level it hangs in a calm, radians, and the wind that halves that, m/s.
 */
#define CALM_DROOP 1.15f
#define LIFTING_WIND 3.0f

/* A sine that turns `turns` times in FLAG_PERIOD, travelling down the wind. */
static float wave(float seconds, float turns, float lag) {
    return sinf(TAU * turns * seconds / FLAG_PERIOD - lag);
}

/* How much of a point lies within `half_width` of an edge's middle, softened over a cell. */
static float coverage(float distance, float half_width) {
    return 1.0f - glm_smoothstep(half_width - 0.025f, half_width + 0.025f, distance);
}

/* `x` runs from the pole and `y` down from the top, both in heights of the flag. */
static vec3s emblem_color(vec3s field, float x, float y) {
    const vec3s white = {{0.36f, 0.44f, 0.6f}};
    const vec3s gold = {{0.42f, 0.3f, 0.03f}};
    const float path = 0.36f + 0.48f * (x - 1.1f) * (x - 1.1f);
    const float swoosh = x < 1.1f ? coverage(fabsf(y - path), 0.03f + 0.07f * x) : 0.0f;
    const float ball = coverage(hypotf(x - 1.12f, y - 0.38f), 0.21f);
    return glms_vec3_lerp(glms_vec3_lerp(field, gold, swoosh), white, ball);
}

/* Each row is walked in equal strides whose heading waves, so the cloth never stretches. */
void flag_draw(const Flag *flag, vec3s wind, double clock, DrawList *list) {
    const float seconds = (float)fmod(clock, (double)FLAG_PERIOD);
    vec3s points[LARGE_COLUMNS * LARGE_ROWS];
    vec3s colors[LARGE_COLUMNS * LARGE_ROWS];
    const int columns = flag->emblem ? LARGE_COLUMNS : SMALL_COLUMNS;
    const int rows = flag->emblem ? LARGE_ROWS : SMALL_ROWS;
    const float stride = flag->size.x / (float)(columns - 1);
    const float time = seconds + flag->top.x + 0.37f * flag->top.z; /* no two flags in step */
    const float gust = wave(time, 7, 0.0f);
    const float speed = glms_vec3_norm(wind);
    const float slack = 1.0f / (1.0f + speed * speed / (LIFTING_WIND * LIFTING_WIND));
    const float downwind = speed > 0.0f ? atan2f(wind.z, wind.x) : CALM_HEADING;
    const float pace = fminf(roundf(speed), 12.0f) / 5.0f + 0.1f;
    const float droop = CALM_DROOP * slack + 0.04f * (1.0f - gust);
    for (int row = 0; row < rows; row++) {
        const float v = (float)row / (float)(rows - 1);
        vec3s point = vec3_along(flag->top, VEC3_UP, -v * flag->size.y);
        for (int column = 0; column < columns; column++) {
            const float u = (float)column / (float)(columns - 1);
            points[row * columns + column] = point;
            colors[row * columns + column] =
                flag->emblem ? emblem_color(flag->color, u * flag->size.x / flag->size.y, v)
                             : flag->color;
            const float ripple = 0.75f * wave(time, roundf(67 * pace), 11.0f * u - 2.6f * v) +
                                 0.3f * wave(time, roundf(149 * pace), 21.0f * u + 3.0f * v);
            /* Slack cloth hangs in folds from its upper corner. */
            const float fold = 1.5f * slack * sinf(9.0f * atan2f(v, u + 0.15f));
            const float turn =
                downwind + 0.1f * gust + fold + (0.3f + 0.7f * u) * (1.0f - 0.6f * slack) * ripple;
            const float dip = droop * (1.0f + 0.25f * u - 0.3f * slack * v * (1.0f - u));
            const vec3s heading = V3(cosf(dip) * cosf(turn), -sinf(dip), cosf(dip) * sinf(turn));
            point = vec3_along(point, heading, stride);
        }
    }
    draw_sheet(list, points, colors, columns, rows,
               &(Material){flag->color, .roughness = 0.8f, .glow = 0.12f});
}
