/* The flash guard, on a square that blinks before a plain wall. A speck, too small to break the
 * rule, blinks at the view's left edge. */
#include "display/display.h"
#include "support/check.h"
#include "support/keep_drivers.h"

enum { WIDTH = 64, HEIGHT = 36, MOST_CHANGES = 6, MAX_CHANGES = 256, SPECK_COLUMN = 3 };

#define LATE 0.3f /* s before the end */

static const vec3s BLACK = {{0, 0, 0}}, GREY = {{0.4f, 0.4f, 0.4f}}, RED = {{0.35f, 0, 0}};

typedef struct Blinker {
    float hz, until; /* it is then dark for good */
    vec3s color;
    float degrees; /* across */
    float fps, seconds;
    float yaw;              /* the head's and the square's, rad */
    float turning, walking; /* rad/s and m/s, of the head alone */
    bool left_eye_only;     /* it is so near, and so far to the side, that only this eye sees it */
    bool unguarded;
} Blinker;

/* Of the green channel, or the red for a red square, from 0 to 1. */
typedef struct Seen {
    int changes;            /* at the square's middle: the most in a second */
    vec2s late;             /* its least and its most, near the end */
    vec2s speck[MAX_VIEWS]; /* the same of the speck */
} Seen;

static vec2s widened(vec2s range, float level) {
    return V2(fminf(range.x, level), fmaxf(range.y, level));
}

static float swing(vec2s range) {
    return range.y - range.x;
}

static float level_at(const Picture *picture, int x, int y, int channel) {
    const float value = (float)picture->pixels[4 * (y * picture->width + x) + channel] / 255.0f;
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static void draw_world(DrawList *list, const Blinker *blinker, FieldOfView fov, float time) {
    const Pose facing = {VEC3_ZERO, glms_quatv(blinker->yaw, VEC3_UP)};
    const float distance = blinker->left_eye_only ? 0.08f : 50.0f;
    const vec3s centre = V3(blinker->left_eye_only ? -0.11f : 0.0f, 0, -distance);
    const float side = 2.0f * distance * tanf(glm_rad(0.5f * blinker->degrees));
    const bool lit = time < blinker->until && fmodf(time * blinker->hz, 1.0f) < 0.5f;
    draw_panel(list,
               &(Panel){pose_compose(facing, pose_at(V3(0, 0, -60))), V2(900, 900), .color = GREY});
    draw_panel(list, &(Panel){pose_compose(facing, pose_at(centre)), V2(side, side),
                              .color = lit ? blinker->color : BLACK});
    const float pixel = 55.0f * 2.0f * tanf(fov.right) / WIDTH;
    const vec3s speck = V3(pixel * (SPECK_COLUMN + 0.5f - 0.5f * WIDTH), -0.5f * pixel, -55.0f);
    draw_panel(list, &(Panel){pose_compose(facing, pose_at(speck)), glms_vec2_fill(2.0f * pixel),
                              .color = fmodf(7.5f * time, 1.0f) < 0.5f ? GREY : BLACK});
}

static Seen watch(Display *display, Blinker blinker) {
    Arena arena = {0};
    Error error;
    DrawList *list = draw_list_create(&arena);
    const MeshSet *meshes = mesh_set_create(&arena);
    const int channel = blinker.color.g > 0.0f;
    Seen seen = {.late = V2(1, 0), .speck = {V2(1, 0), V2(1, 0)}};
    float changed_at[MAX_CHANGES], last = 0.0f;
    int count = 0;
    for (int i = 0; (float)i < blinker.seconds * blinker.fps; i++) {
        const float time = (float)i / blinker.fps;
        const Pose head = {V3(0, blinker.walking * time, 0),
                           glms_quatv(blinker.yaw + blinker.turning * time, VEC3_UP)};
        DisplayFrame frame = {0};
        Picture picture;
        assert_true(display_begin(display, &frame, &error));
        draw_list_begin(list, meshes, head);
        draw_world(list, &blinker, frame.views[0].fov, time);
        list->flash_safe = !blinker.unguarded;
        list->time = time;
        assert_true(
            display_end(display,
                        &(FrameSubmit){list, head, QUALITY_LOW, .new_meshes = i == 0, .keep = true},
                        &error) &&
            display_read(display, &picture, &error));

        const float across = tanf(blinker.turning * time) / tanf(frame.views[0].fov.right);
        const float level =
            level_at(&picture, (int)(0.5f * WIDTH * (1.0f + across)), HEIGHT / 2, channel);
        if (i > 0 && fabsf(level - last) >= (channel == 0 ? 0.0625f : 0.1f)) {
            changed_at[count++] = time;
            while (seen.changes < count && time - changed_at[count - 1 - seen.changes] < 0.999f) {
                seen.changes++;
            }
        }
        last = level;
        for (int eye = 0; eye < frame.view_count && time > blinker.seconds - LATE; eye++) {
            seen.late = widened(seen.late, level);
            seen.speck[eye] = widened(
                seen.speck[eye], level_at(&picture, eye * WIDTH + SPECK_COLUMN, HEIGHT / 2, 1));
        }
    }
    arena_free(&arena);
    return seen;
}

static Display *flat, *stereo;

static Blinker blinking(float hz) {
    return (Blinker){
        .hz = hz, .until = INFINITY, .color = GREY, .degrees = 12, .fps = 30, .seconds = 1.6f};
}

TEST(quick_blinking_is_stopped_at_any_rate_and_only_where_it_is) {
    const struct { float hz, fps; } rates[] = {{3.5f, 30}, {4, 72}, {7, 30}, {15, 60}, {45, 144}};
    for (int i = 0; i < COUNT(rates); i++) {
        Blinker blinker = blinking(rates[i].hz);
        blinker.fps = rates[i].fps;
        blinker.seconds = 1.3f;
        blinker.yaw = (float)i;
        const Seen seen = watch(flat, blinker);
        assert_in_range(seen.changes, 4, MOST_CHANGES);
        assert_true(swing(seen.late) < 0.1f);
        assert_true(swing(seen.speck[0]) > 0.25f);
    }
}

TEST(with_full_flashes_nothing_is_stopped) {
    Blinker blinker = blinking(7.5f);
    blinker.unguarded = true;
    assert_int_equal(watch(flat, blinker).changes, 15);
}

TEST(slow_or_small_blinking_is_left_whole) {
    Blinker slow = blinking(2), small = blinking(7.5f);
    small.degrees = 3.5f;
    assert_true(swing(watch(flat, slow).late) > 0.35f);
    assert_int_equal(watch(flat, small).changes, 15);
}

TEST(saturated_red_is_stopped_though_its_luminance_is_too_low_to_count) {
    Blinker blinker = blinking(7.5f);
    blinker.color = RED;
    assert_in_range(watch(flat, blinker).changes, 4, MOST_CHANGES);
}

TEST(the_veil_keeps_the_brightness_that_was_there_and_then_gives_way) {
    Blinker blinker = blinking(7.5f);
    blinker.until = blinker.seconds = 2.0f;
    const Seen veiled = watch(flat, blinker);
    assert_true(veiled.late.x > 0.25f && swing(veiled.late) < 0.1f);
    blinker.seconds = 3.0f;
    const Seen seen = watch(flat, blinker);
    assert_true(seen.late.y < 0.01f);
    assert_in_range(seen.changes, 4, MOST_CHANGES);
}

TEST(a_short_burst_is_stopped_too) {
    Blinker burst = blinking(15);
    burst.fps = 60;
    burst.until = 0.3f;
    burst.seconds = 0.6f;
    assert_in_range(watch(flat, burst).changes, 4, MOST_CHANGES);
}

TEST(a_head_that_drifts_is_guarded_and_one_that_walks_is_not) {
    Blinker drifting = blinking(7.5f), walking = drifting;
    drifting.turning = 0.15f;
    drifting.walking = 0.05f;
    walking.walking = 1.0f;
    assert_in_range(watch(stereo, drifting).changes, 4, MOST_CHANGES);
    assert_int_equal(watch(stereo, walking).changes, 15);
}

TEST(what_one_eye_sees_is_veiled_in_both) {
    Blinker blinker = blinking(7.5f);
    blinker.left_eye_only = true;
    blinker.degrees = 25;
    assert_true(swing(watch(stereo, blinker).speck[1]) < 0.1f);
    blinker.hz = 0.0f;
    assert_true(swing(watch(stereo, blinker).speck[1]) > 0.25f);
}

static int open_displays(void **state) {
    (void)state;
    Error error;
    DisplayDef def = {
        .width = WIDTH, .height = HEIGHT, .fov = USUAL_FOV_DEGREES, .quality = QUALITY_LOW};
    flat = display_open_offscreen(&def, &error);
    def.stereo = true;
    stereo = display_open_offscreen(&def, &error);
    return flat == NULL || stereo == NULL;
}

static int close_displays(void **state) {
    (void)state;
    return display_close(flat) + display_close(stereo);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_blinking_is_stopped_at_any_rate_and_only_where_it_is),
        cmocka_unit_test(with_full_flashes_nothing_is_stopped),
        cmocka_unit_test(slow_or_small_blinking_is_left_whole),
        cmocka_unit_test(saturated_red_is_stopped_though_its_luminance_is_too_low_to_count),
        cmocka_unit_test(the_veil_keeps_the_brightness_that_was_there_and_then_gives_way),
        cmocka_unit_test(a_short_burst_is_stopped_too),
        cmocka_unit_test(a_head_that_drifts_is_guarded_and_one_that_walks_is_not),
        cmocka_unit_test(what_one_eye_sees_is_veiled_in_both),
    };
    return cmocka_run_group_tests(tests, open_displays, close_displays);
}
