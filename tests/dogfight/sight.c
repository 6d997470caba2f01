/* What the dogfight's beams and stars look like, measured on rendered pixels. */
#include <stdio.h>
#include <string.h>

#include "display/display.h"
#include "scenes/dogfight/dogfight.h"
#include "support/check.h"
#include "support/scene_fixture.h"

enum { WIDTH = 240, HEIGHT = 400, PIXELS = WIDTH * HEIGHT, EYES = 2 };

typedef struct Studio {
    Display *display;
    SceneFixture *fixture;
    Quality quality;
    bool loaded;
    float light[EYES][HEIGHT][WIDTH]; /* the green of the last picture, made linear */
} Studio;

static int open_studio(void **cmocka_state) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
    Studio *studio = ARENA_NEW(&fixture->arena, Studio);
    Error error;
    studio->fixture = fixture;
    studio->quality = QUALITY_HIGH;
    studio->display = display_open_offscreen(
        &(DisplayDef){.width = WIDTH, .height = HEIGHT, .stereo = true, .quality = QUALITY_HIGH},
        &error);
    if (studio->display == NULL) {
        fail_msg("%s", error.message);
    }
    *cmocka_state = studio;
    return 0;
}

static int close_studio(void **cmocka_state) {
    Studio *studio = *cmocka_state;
    display_close(studio->display);
    scene_fixture_destroy(studio->fixture);
    return 0;
}

static void photograph(Studio *studio, Pose head) {
    const FrameSubmit showing = {.list = studio->fixture->list,
                                 .head = head,
                                 .quality = studio->quality,
                                 .new_meshes = !studio->loaded,
                                 .keep = true};
    DisplayFrame frame;
    Picture picture = {0};
    Error error;
    if (!display_begin(studio->display, &frame, &error) ||
        !display_end(studio->display, &showing, &error) ||
        !display_read(studio->display, &picture, &error)) {
        fail_msg("%s", error.message);
        return;
    }
    studio->loaded = true;
    for (int i = 0; i < EYES * PIXELS; i++) {
        const float value = (float)picture.pixels[4 * i + 1] / 255.0f;
        studio->light[i / WIDTH % EYES][i / (EYES * WIDTH)][i % WIDTH] =
            value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
    }
}

/* Of an upright beam, in pixels: the light in a row, over that of its brightest pixel. */
static float beam_width(const Studio *studio, int eye, float *centre) {
    const float *row = studio->light[eye][HEIGHT / 2];
    float sum = 0.0f;
    float moment = 0.0f;
    float peak = 0.0f;
    for (int x = 0; x < WIDTH; x++) {
        sum += row[x];
        moment += row[x] * (float)x;
        peak = fmaxf(peak, row[x]);
    }
    assert_between(peak, 0.8, 1.0);
    *centre = moment / sum;
    return sum / peak;
}

TEST(a_beam_has_one_width_at_5_m_and_at_500_m_and_its_true_depth) {
    Studio *studio = *cmocka_state;
    const Pose head = pose_at(VEC3_ZERO);
    const float distances[] = {5.0f, 500.0f};
    float widths[2];
    float disparities[2];
    for (int i = 0; i < 2; i++) {
        /* Its speed, and so its length, is in proportion: it crosses the same part of the view. */
        const float d = distances[i];
        const vec3s tip = V3(0.0f, 0.1f * d, -d);
        const Bolts bolts = {.items = {{tip, tip, V3(0.0f, 4.0f * d, 0.0f), .flown = 300.0f}},
                             .count = 1};
        draw_list_begin(studio->fixture->list, studio->fixture->stage->meshes, head);
        bolts_draw(&bolts, BOLT_GREEN, 1.0f, studio->fixture->list);
        photograph(studio, head);
        float left = 0.0f;
        float right = 0.0f;
        widths[i] = 0.5f * (beam_width(studio, 0, &left) + beam_width(studio, 1, &right));
        disparities[i] = left - right;
    }
    printf("a beam is %.2f pixels wide at 5 m, and %.2f at 500 m\n", widths[0], widths[1]);
    assert_between(widths[0], 2.0, 10.0);
    assert_percent(widths[1], widths[0], 10.0);
    assert_between(disparities[0], 3.5, 5.0); /* 63 mm between the eyes makes 4.4 */
    assert_near(disparities[1], 0.0, 0.3);
}

/* The whole scene, from the deck, with only sky in view. */
static Pose skyward(Studio *studio, vec3s position, float yaw) {
    studio->fixture->stage->input.head = (Pose){position, quat_yaw_pitch(2.2f + yaw, 0.9f)};
    scene_fixture_draw(studio->fixture, false);
    photograph(studio, studio->fixture->stage->input.head);
    return studio->fixture->stage->input.head;
}

static bool is_star(const float light[HEIGHT][WIDTH], int x, int y) {
    bool highest = light[y][x] > 0.1f;
    for (int i = 0; i < 81 && highest; i++) {
        const int dx = i % 9 - 4;
        const int dy = i / 9 - 4;
        const bool apart = dx * dx + dy * dy > 8;
        highest = i == 40 || light[y + dy][x + dx] < (apart ? 0.2f : 1.0f) * light[y][x];
    }
    return highest;
}

static float worst_difference(const float *a, const float *b) {
    float worst = 0.0f;
    for (int i = 0; i < PIXELS; i++) {
        worst = fmaxf(worst, fabsf(a[i] - b[i]));
    }
    return worst;
}

TEST(stars_have_no_parallax) {
    Studio *studio = *cmocka_state;
    float *first = ARENA_ARRAY(&studio->fixture->arena, float, PIXELS);
    skyward(studio, V3(0.0f, EYE_HEIGHT, 0.0f), 0.0f);
    memcpy(first, studio->light[0], sizeof studio->light[0]);
    assert_between(worst_difference(first, studio->light[1][0]), 0.0, 0.01);
    skyward(studio, V3(-1.6f, 2.2f, 1.5f), 0.0f);
    assert_between(worst_difference(first, studio->light[0][0]), 0.0, 0.01);
    skyward(studio, V3(0.0f, EYE_HEIGHT, 0.0f), 0.01f); /* but they are there, and turn with it */
    assert_between(worst_difference(first, studio->light[0][0]), 0.3, 1.0);
}

static float light_about(const float light[HEIGHT][WIDTH], int x, int y) {
    float sum = 0.0f;
    for (int i = 0; i < 49; i++) {
        sum += light[y + i / 7 - 3][x + i % 7 - 3];
    }
    return sum;
}

TEST(stars_vary_and_do_not_shimmer_as_the_head_turns) {
    Studio *studio = *cmocka_state;
    float(*first)[WIDTH] = arena_alloc(&studio->fixture->arena, HEIGHT, sizeof *first);
    const Quality qualities[] = {QUALITY_HIGH, QUALITY_LOW};
    for (int q = 0; q < COUNT(qualities); q++) {
        studio->quality = qualities[q];
        skyward(studio, V3(0.0f, EYE_HEIGHT, 0.0f), 0.0f);
        memcpy(first, studio->light[0], sizeof studio->light[0]);
        skyward(studio, V3(0.0f, EYE_HEIGHT, 0.0f), 0.0023f); /* half a pixel, mid-view */
        int stars = 0;
        float worst = 0.0f;
        vec2s range = V2(INFINITY, 0.0f);
        for (int y = 4; y < HEIGHT - 4; y++) {
            for (int x = 4; x < WIDTH - 4; x++) {
                if (is_star((const float(*)[WIDTH])first, x, y)) {
                    const float before = light_about((const float(*)[WIDTH])first, x, y);
                    const float after = light_about((const float(*)[WIDTH])studio->light[0], x, y);
                    worst = fmaxf(worst, fabsf(after / before - 1.0f));
                    range = V2(fminf(range.x, before), fmaxf(range.y, before));
                    stars++;
                }
            }
        }
        printf("%d stars change by %.1f%% at most\n", stars, 100.0f * worst);
        assert_between(stars, 15, 1000);
        assert_between(range.y / range.x, 3.0, 100.0);
        assert_between(worst, 0.0, 0.12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beam_has_one_width_at_5_m_and_at_500_m_and_its_true_depth),
        cmocka_unit_test(stars_have_no_parallax),
        cmocka_unit_test(stars_vary_and_do_not_shimmer_as_the_head_turns),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
