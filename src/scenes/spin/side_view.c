/* The side view: a lookout to the right of the range, from which the whole of a flight can be seen,
 * and the scales and figures that go with it. */
#include <stdio.h>

#include "frame/diagram.h"
#include "scenes/spin/spin.h"

/* The tangents of the half angles that a flight may fill, which a view of 4:3 has room for. */
#define HALF_WIDE 0.62f
#define HALF_HIGH 0.33f
#define SPARE 1.08f  /* a new lookout is this much farther than it need be */
#define TOO_FAR 1.6f /* and stays until it is this much */
#define NEAREST 3.0f /* m */
#define FARTHEST 4000.0f
#define LAWN_REACH 30.0f /* m: from farther off, it has to look over the trees */
#define LAWN_PITCH 0.17f /* radians */
#define TREE_PITCH 0.45f
#define SHORTEST_STEP 0.02f /* s, of a forecast; its steps grow with the flight */
#define LONGEST_FLIGHT 300.0f
#define INK V3(0.95f, 0.95f, 0.9f)

static void include(FlightBox *box, vec3s point) {
    box->low = glms_vec3_minv(box->low, point);
    box->high = glms_vec3_maxv(box->high, point);
}

/* Flies a ball roughly, until it is back on the ground. */
static void forecast(const Spin *spin, vec3s position, Motion motion, FlightBox *box) {
    const Air air = projectile_air(spin);
    include(box, vec3_level(position));
    for (float time = 0.0f; time < LONGEST_FLIGHT && position.y >= 0.0f;) {
        const float step = SHORTEST_STEP * fmaxf(1.0f, 0.5f * time);
        const vec3s before = motion.velocity;
        include(box, position);
        motion = aero_advance(&spin->spec, &air, motion, step);
        position = vec3_along(position, glms_vec3_center(before, motion.velocity), step);
        time += step;
    }
    include(box, vec3_level(position));
}

static FlightBox forecast_with_ghost(const Spin *spin, vec3s from, Motion motion) {
    FlightBox box = {from, from};
    forecast(spin, from, motion, &box);
    if (setting_int(&spin->stage->settings, SPIN_GHOST)) {
        forecast(spin, from, (Motion){.velocity = motion.velocity}, &box);
    }
    return box;
}

/* How much of the view the box takes up: 1 if it just fits. */
static float share_of_view(const FlightBox *box, Pose view) {
    float share = 0.0f;
    for (int corner = 0; corner < 8; corner++) {
        const vec3s at = pose_local_point(view, V3((corner & 1 ? box->low : box->high).x,
                                                   (corner & 2 ? box->low : box->high).y,
                                                   (corner & 4 ? box->low : box->high).z));
        share = fmaxf(share, fmaxf(fabsf(at.x) / HALF_WIDE, fabsf(at.y) / HALF_HIGH) /
                                 fmaxf(-at.z, 1e-3f));
    }
    return share;
}

static Pose find_lookout(const FlightBox *box) {
    const vec3s centre = glms_vec3_center(box->low, box->high);
    for (float distance = NEAREST;; distance *= 1.03f) {
        const float pitch = centre.x + distance < LAWN_REACH ? LAWN_PITCH : TREE_PITCH;
        vec3s eye = vec3_along(centre, V3(cosf(pitch), sinf(pitch), 0.0f), distance);
        eye.y = fmaxf(eye.y, EYE_HEIGHT);
        const Pose view = pose_looking(eye, centre);
        if (SPARE * share_of_view(box, view) <= 1.0f || distance > FARTHEST) {
            return view;
        }
    }
}

static uint64_t forecast_inputs(const Spin *spin) {
    Digest digest = {0};
    for (int i = 0; i < SPIN_SETTING_COUNT; i++) {
        digest_float(&digest, i != SPIN_VIEW ? setting_float(&spin->stage->settings, i) : 0.0f);
    }
    digest_float(&digest, world_gravity(spin->stage->world).y);
    return digest.hash;
}

/* It is kept ready even while nobody looks, for whoever pauses a flight and then goes there. */
void side_view_step(Spin *spin) {
    SideView *view = &spin->side_view;
    const BallShot *shot = shots_recent(spin, 0);
    if (!spin->sport->projectile) {
        return;
    }
    const bool fresh = view->shots_seen != spin->shot_count;
    const uint64_t inputs = forecast_inputs(spin);
    if (!fresh && inputs == view->inputs) {
        return;
    }
    view->shots_seen = spin->shot_count;
    view->inputs = inputs;
    const float heading = glm_rad(setting_float(&spin->stage->settings, SPIN_HEADING));
    view->box = forecast_with_ghost(spin, balls_resting_on(spin, spin->site.tee),
                                    shots_set_motion(spin, spin->site.facing + heading));
    if (shot != NULL && shot->flight.body != 0 && shot->flight.course == COURSE_AIR) {
        const Motion motion = {.velocity = shot->flight.velocity,
                               .spin = world_spin(spin->stage->world, shot->flight.body)};
        const FlightBox rest = forecast_with_ghost(spin, shot->flight.position, motion);
        view->box = fresh ? rest : view->box;
        include(&view->box, rest.low);
        include(&view->box, rest.high);
        include(&view->box, V3(shot->flight.start.x, shot->flight.highest, shot->flight.start.z));
    }
    Layout *layout = &spin->stage->layout;
    const float share =
        layout->lookout_setting != NULL ? share_of_view(&view->box, layout->lookout) : 0.0f;
    if (share > 1.0f || share < 1.0f / TOO_FAR) {
        layout->lookout_setting = &spin_settings[SPIN_VIEW];
        layout->lookout = find_lookout(&view->box);
    }
}

/* ---- Pictures ---- */

/* 1, 2 or 5 times a power of ten, and at least `least`. */
static float round_spacing(float least) {
    const float power = powf(10.0f, floorf(log10f(least)));
    return power * (least > 5 * power ? 10.0f : least > 2 * power ? 5.0f : 2.0f);
}

static void draw_tag(vec3s at, vec3s color, const char *words, DrawList *list, Pose view) {
    const float size = -0.034f * pose_local_point(view, at).z;
    const Pose pose = {at, view.orientation};
    draw_panel(list,
               &(Panel){pose, V2(text_width(words, size) + 0.7f * size, 1.35f * size), 0.3f * size,
                        .color = V3(0.01f, 0.018f, 0.02f), .transparency = 0.15f, .on_top = true});
    draw_text(list, &(Text){pose, size, color, .on_top = true}, "%s", words);
}

/* Metres along the ground from the tee, and up from there. */
static void draw_scales(const Spin *spin, Pose view, DrawList *list) {
    const FlightBox *box = &spin->side_view.box;
    const vec3s origin = vec3_level(spin->site.tee);
    const float range = -pose_local_point(view, origin).z;
    const float spacing = round_spacing(0.12f * fmaxf(range, NEAREST));
    const int first = (int)fmaxf((origin.z - box->high.z) / spacing, -12.0f);
    const int last = (int)fminf((origin.z - box->low.z) / spacing + 0.3f, 12.0f);
    const int rows = (int)fminf(box->high.y / spacing + 0.2f, 8.0f);
    const Ribbon rule = {
        .color = glms_vec3_scale(INK, 0.5f), .opacity = 0.4f, .min_angle = 0.0007f};
    const vec3s near = vec3_along(origin, VEC3_AHEAD, spacing * (float)first);
    const vec3s up = V3(0.0f, fmaxf(spacing * (float)rows, box->high.y), 0.0f);
    char words[24];
    for (int i = first; i <= last; i++) {
        const vec3s foot = vec3_along(origin, VEC3_AHEAD, spacing * (float)i);
        draw_line(list, &rule, foot, glms_vec3_add(foot, up));
        snprintf(words, sizeof words, "%g m", (double)(spacing * (float)i));
        draw_tag(vec3_along(foot, VEC3_UP, -0.045f * range), INK, words, list, view);
    }
    for (int i = 0; i <= rows; i++) {
        const vec3s level = vec3_along(near, VEC3_UP, spacing * (float)i + 1e-3f * range);
        draw_line(list, &rule, level,
                  vec3_along(level, VEC3_AHEAD,
                             fmaxf(near.z - box->low.z, spacing * (float)(last - first))));
        snprintf(words, sizeof words, "%g m", (double)(spacing * (float)i));
        if (i > 0) {
            draw_tag(vec3_along(level, VEC3_AHEAD, -0.06f * range), INK, words, list, view);
        }
    }
}

void side_view_draw(const Spin *spin, DrawList *list) {
    const Pose view = spin->stage->layout.lookout;
    if (!stage_looks_out(spin->stage)) {
        return;
    }
    draw_scales(spin, view, list);
    BoardRow rows[MAX_BOARD_ROWS];
    const int count = board_rows(spin, rows);
    const float range = NEAREST, size = 0.033f * range, pitch = 0.175f * range;
    const vec3s middle = V3(0.0f, 0.435f * range, -range);
    draw_panel(list,
               &(Panel){pose_compose(view, pose_at(middle)),
                        V2(pitch * (float)count + 0.5f * size, 3.0f * size), 0.4f * size,
                        .color = V3(0.01f, 0.018f, 0.02f), .transparency = 0.1f, .on_top = true});
    for (int i = 0; i < count; i++) {
        const vec3s column =
            vec3_along(middle, VEC3_RIGHT, pitch * ((float)i - 0.5f * (float)(count - 1)));
        Text text = {pose_compose(view, pose_at(vec3_along(column, VEC3_UP, 0.65f * size))),
                     0.8f * size, BOARD_NAME_COLOR, .on_top = true};
        draw_text(list, &text, "%s", rows[i].name);
        text.pose = pose_compose(view, pose_at(vec3_along(column, VEC3_UP, -0.55f * size)));
        text.size = fminf(size, 0.92f * pitch / text_width(rows[i].value, 1.0f));
        text.color = LETTER_CREAM;
        draw_text(list, &text, "%s", rows[i].value);
    }
}
