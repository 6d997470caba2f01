#include "scenes/shared/trophies.h"

#include "scenes/shared/shorthand.h"
#include "scenes/shared/sign.h"

#define CASE_WIDTH SIGN_WIDTH
#define CASE_DEPTH 0.16f
#define WALL 0.018f
#define PLINTH_HEIGHT 0.05f
#define PLINTH_WIDTH 0.1f
#define SIGN_RIM 0.012f
#define GLAZING_BAR 0.01f

/* Seconds from the win: the stars are gone; the trophy sets off for the case; and is there. */
#define BURST_SECONDS 1.8f
#define HOVER_SECONDS 1.5f
#define FLIGHT_SECONDS 2.7f
/* What is won farther off than this is heard, and its trophy appears, that far along the way, m. */
#define FARTHEST_SHOWN 5.0f
#define BURST_ANGLE 0.16f /* its radius, however far off it is */
#define HOVER_ANGLE 0.1f  /* the trophy's height, likewise */

enum { BURST_STARS = 14, NOTES = 3, NOTE_STEPS = 16, FIRST_NOTE_STEPS = 18 };

/* A major chord, a note at a time. It starts a moment late, clear of the deed's own noise. */
static const Sound fanfare = {
    .seconds = 1.8f,
    .reach = FARTHEST_SHOWN,
    .layers = {{WAVE_SINE, 0.22f, 523.3f, .delay = 0.15f, .attack = 0.01f, .decay = 0.22f},
               {WAVE_SINE, 0.22f, 659.3f, .delay = 0.283f, .attack = 0.01f, .decay = 0.24f},
               {WAVE_SINE, 0.22f, 784.0f, .delay = 0.417f, .attack = 0.01f, .decay = 0.26f},
               {WAVE_SINE, 0.24f, 1046.5f, .delay = 0.55f, .attack = 0.01f, .decay = 0.26f},
               {WAVE_SAW, 0.07f, 261.6f, .brightness = 1800.0f, .delay = 0.55f, .attack = 0.04f,
                .decay = 0.26f}}};
static const Sound clink = {.seconds = 0.5f,
                            .reach = 3.0f,
                            .layers = {{WAVE_SINE, 0.2f, 2093.0f, .decay = 0.09f},
                                       {WAVE_SINE, 0.1f, 3136.0f, .decay = 0.06f},
                                       {WAVE_NOISE, 0.2f, 700.0f, .decay = 0.01f}}};
const Sound *const trophy_sounds[] = {&fanfare, &clink, NULL};

/* Most of these glow a little, as the case is lit from within. */
static const Material walnut = {{{0.11f, 0.045f, 0.02f}}, 0.85f, .glow = 0.12f};
static const Material velvet = {{{0.022f, 0.002f, 0.005f}}, 1.0f, .glow = 0.6f};
static const Material marble = {{{0.015f, 0.015f, 0.018f}}, 0.5f, .glow = 0.3f};
static const Material brass = {{{0.5f, 0.33f, 0.1f}}, 0.7f, .glow = 0.3f};
static const Material lamp = {{{0.6f, 0.48f, 0.3f}}, 0.8f, .glow = 0.8f};
static const vec3s BRONZE = {{0.95f, 0.45f, 0.2f}}, SILVER = {{0.8f, 0.83f, 0.88f}},
                   GOLD = {{1.0f, 0.68f, 0.16f}}, GLASS = {{0.2f, 0.27f, 0.3f}};

typedef struct TrophyCase {
    const Stage *stage;
    MeshId figures[MAX_GOALS];
} TrophyCase;

/* Each trophy stands behind a pane of its own. */
static float pane_width(const GoalState *goals) {
    return (CASE_WIDTH - 2 * WALL) / (float)goals->set->count;
}

/* The middle of a plinth's base, in the case's frame. */
static vec3s plinth_foot(const GoalState *goals, int index) {
    return V3(pane_width(goals) * ((float)index - 0.5f * (float)(goals->set->count - 1)), WALL,
              0.005f);
}

static Pose home_of(const GoalState *goals, int index) {
    return pose_compose(goals->shelf,
                        pose_at(vec3_along(plinth_foot(goals, index), VEC3_UP, PLINTH_HEIGHT)));
}

static Pose by_sign(const Stage *stage, float height) {
    const Pose sign = stage->layout.sign;
    return pose_compose((Pose){sign.position, quat_or_identity(sign.orientation)},
                        pose_at(V3(0.0f, height, -SIGN_RIM)));
}

void trophies_hang_under_sign(Stage *stage) {
    goals_place_shelf(stage, by_sign(stage, -SIGN_HEIGHT / 2 - SIGN_RIM - CASE_HEIGHT));
}

void trophies_add_case(Prop *sign) {
    const GoalState *goals = sign->stage->goals;
    if (goals->set->count == 0) {
        return;
    }
    if (glms_quat_norm(goals->shelf.orientation) == 0.0f) {
        goals_place_shelf(sign->stage, by_sign(sign->stage, SIGN_HEIGHT / 2 + SIGN_RIM));
    }
    MeshPen pen = sign->pen;
    pen.pose = goals->shelf;
    pen.material = walnut;
    pen.trim = true;
    Shape solid = shape_box(V3(CASE_WIDTH / 2, CASE_HEIGHT / 2, CASE_DEPTH / 2));
    solid.pose.position.y = CASE_HEIGHT / 2;
    mesh_collider(&pen, solid);
    const float middle = CASE_HEIGHT / 2, inner = CASE_HEIGHT - 2 * WALL;
    mesh_box(&pen, V3(0, middle, (WALL - CASE_DEPTH) / 2), V3(CASE_WIDTH - 2 * WALL, inner, WALL));
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side * (CASE_WIDTH - WALL) / 2;
        pen.material = walnut;
        mesh_box(&pen, V3(x, middle, 0), V3(WALL, inner, CASE_DEPTH));
        mesh_box(&pen, V3(0, middle + (float)side * (CASE_HEIGHT - WALL) / 2, 0),
                 V3(CASE_WIDTH, WALL, CASE_DEPTH));
        pen.material = brass;
        mesh_box(&pen, V3(0, middle + (float)side * inner / 2, CASE_DEPTH / 2),
                 V3(CASE_WIDTH - 2 * WALL, GLAZING_BAR, GLAZING_BAR));
    }
    for (int i = 0; i <= goals->set->count; i++) {
        const float x = plinth_foot(goals, i).x - pane_width(goals) / 2;
        mesh_box(&pen, V3(x, middle, CASE_DEPTH / 2), V3(GLAZING_BAR, inner, GLAZING_BAR));
    }
    pen.material = velvet;
    mesh_box(&pen, V3(0, middle, WALL - CASE_DEPTH / 2), V3(CASE_WIDTH - 2 * WALL, inner, 0.006f));
    for (int i = 0; i < goals->set->count; i++) {
        const vec3s foot = plinth_foot(goals, i);
        pen.material = marble;
        mesh_box(&pen, vec3_along(foot, VEC3_UP, PLINTH_HEIGHT / 2),
                 V3(PLINTH_WIDTH, PLINTH_HEIGHT, PLINTH_WIDTH));
        pen.material = brass;
        mesh_box(&pen, glms_vec3_add(foot, V3(0, PLINTH_HEIGHT / 2, PLINTH_WIDTH / 2)),
                 V3(0.06f, 0.032f, 0.003f));
        pen.material = lamp;
        mesh_cylinder(&pen, V3(foot.x, CASE_HEIGHT - WALL - 0.006f, 0.03f),
                      V3(foot.x, CASE_HEIGHT - WALL, 0.03f), 0.018f);
    }
}

static vec3s shown_place(const GoalWin *win) {
    return glms_vec3_add(win->eye, vec3_limit(glms_vec3_sub(win->where, win->eye), FARTHEST_SHOWN));
}

static void step(void *state, const Input *input, Cues *cues) {
    (void)input;
    const Stage *stage = ((const TrophyCase *)state)->stage;
    const GoalState *goals = stage->goals;
    for (int i = 0; i < goals->set->count; i++) {
        const GoalWin *win = &goals->wins[i];
        const int64_t age = win->here ? stage->steps - win->step : -1;
        if (age == 0) {
            cue_at(cues, &fanfare, shown_place(win), 0.6f, 1.0f);
        } else if (age == (int)(FLIGHT_SECONDS * STEPS_PER_SECOND)) {
            cue_at(cues, &clink, home_of(goals, i).position, 0.5f, 1.0f);
        }
        for (int note = 0; note <= NOTES; note++) {
            if (age == FIRST_NOTE_STEPS + note * NOTE_STEPS) {
                cue_both_hands(cues, note < NOTES ? 0.4f : 0.7f, note < NOTES ? 0.05f : 0.2f);
            }
        }
    }
}

/* A ring and stars, that widen once and fade: thin and slow, so that nothing flashes. */
static void draw_burst(const GoalWin *win, float age, DrawList *list) {
    const float share = age / BURST_SECONDS;
    const float size = BURST_ANGLE * glms_vec3_distance(win->where, list->head.position);
    const float radius = size * (1.0f - powf(1.0f - share, 3.0f));
    const float strength = glm_smoothstep(0.0f, 0.1f, share) * (1.0f - share * share);
    /* A little toward the eye, so that the ground does not cut it in half. */
    const Pose pose =
        pose_looking(glms_vec3_lerp(win->where, list->head.position, 0.15f), list->head.position);
    draw_ring(list, pose, 0.6f * radius, 40,
              (Ribbon){.color = glms_vec3_scale(GOLD, strength),
                       .radius = 0.012f * size,
                       .opacity = strength});
    for (int i = 0; i < BURST_STARS; i++) {
        const float angle = TAU * (float)i / BURST_STARS, reach = radius * (i % 2 ? 1.0f : 0.85f);
        const vec3s way = V3(cosf(angle), sinf(angle), 0.0f);
        draw_line(list,
                  &(Ribbon){.color = glms_vec3_scale(GOLD, 1.3f * strength),
                            .radius = 0.016f * size,
                            .opacity = strength},
                  pose_point(pose, glms_vec3_scale(way, glm_lerp(0.7f, 0.97f, share) * reach)),
                  pose_point(pose, glms_vec3_scale(way, reach)));
    }
}

/* It grows and turns over the place where it was won, and then flies to its plinth. */
static void fly(const GoalWin *win, float age, Instance *figure) {
    const vec3s start = shown_place(win);
    const float height = HOVER_ANGLE * glms_vec3_distance(start, win->eye);
    const float grown = glm_smoothstep(0.0f, 0.4f * HOVER_SECONDS, age);
    const float flown = glm_smoothstep(HOVER_SECONDS, FLIGHT_SECONDS, age);
    const float turn =
        vec3_yaw(glms_vec3_sub(start, win->eye)) + TAU * glm_smoothstep(0.0f, HOVER_SECONDS, age);
    const Pose hover = {vec3_along(start, VEC3_UP, 0.4f * height * grown), quat_yaw_pitch(turn, 0)};
    figure->pose = pose_blend(hover, figure->pose, flown);
    figure->pose.position.y += 2.0f * flown * (1.0f - flown);
    figure->scale =
        glms_vec3_fill(fmaxf(glm_lerp(grown * height / TROPHY_HEIGHT, 1.0f, flown), 0.01f));
}

/* Two slanting streaks, which slide across a pane as the head moves, as a reflection would. */
static void draw_gleam(const GoalState *goals, int index, DrawList *list) {
    const vec3s pane = V3(plinth_foot(goals, index).x, CASE_HEIGHT / 2, CASE_DEPTH / 2 + 0.001f);
    const vec3s to_eye = glms_vec3_sub(pose_local_point(goals->shelf, list->head.position), pane);
    const float slide = 0.12f * pane_width(goals) * vec3_direction(to_eye, VEC3_ZERO).x;
    for (int i = 0; i < 2; i++) {
        const Pose streak = {vec3_along(pane, VEC3_RIGHT, slide + (i == 0 ? -0.012f : 0.022f)),
                             glms_quatv(0.4f, VEC3_AHEAD)};
        draw_panel(list, &(Panel){.pose = pose_compose(goals->shelf, streak),
                                  .size = V2(i == 0 ? 0.032f : 0.01f, 0.28f),
                                  .color = GLASS,
                                  .transparency = 0.955f});
    }
}

static void draw_front(const GoalState *goals, DrawList *list) {
    const float proud = PLINTH_WIDTH / 2 + 0.003f;
    for (int i = 0; i < goals->set->count; i++) {
        const vec3s plate = glms_vec3_add(plinth_foot(goals, i), V3(0, PLINTH_HEIGHT / 2, proud));
        draw_words(list, pose_compose(goals->shelf, pose_at(plate)), 0.03f, V3(0.02f, 0.01f, 0.0f),
                   "%d", i + 1);
        draw_gleam(goals, i, list);
    }
    const Pose glass = pose_compose(goals->shelf, pose_at(V3(0, CASE_HEIGHT / 2, CASE_DEPTH / 2)));
    draw_panel(list, &(Panel){.pose = glass,
                              .size = V2(CASE_WIDTH - 2 * WALL, CASE_HEIGHT - 2 * WALL),
                              .color = GLASS,
                              .transparency = 0.97f});
}

static void draw(const void *state, const Moment *moment, DrawList *list) {
    const TrophyCase *shelf = state;
    const GoalState *goals = shelf->stage->goals;
    for (int i = 0; i < goals->set->count; i++) {
        const GoalWin *win = &goals->wins[i];
        const float age = goal_win_age(win, shelf->stage, moment->blend);
        if ((goals->shown.goals & 1U << i) == 0 || age < 0.0f) {
            continue;
        }
        Instance figure = {shelf->figures[i], home_of(goals, i), .no_shadow = true};
        if (age < BURST_SECONDS) {
            draw_burst(win, age, list);
        }
        if (age < FLIGHT_SECONDS) {
            fly(win, age, &figure);
        }
        draw_mesh(list, &figure);
    }
    if (pose_local_point(goals->shelf, list->head.position).z > CASE_DEPTH / 2) {
        draw_front(goals, list);
    }
}

void trophies_build(Stage *stage) {
    const GoalSet *set = stage->goals->set;
    if (set->count == 0) {
        return;
    }
    TrophyCase *shelf = ARENA_NEW(stage->arena, TrophyCase);
    shelf->stage = stage;
    for (int i = 0; i < set->count; i++) {
        const vec3s metal = i == set->count - 1 ? GOLD : i >= set->count / 2 ? SILVER : BRONZE;
        MeshPen pen = mesh_begin(stage->meshes);
        pen.material = (Material){metal, 0.38f, .metal = 1.0f};
        trophy_figure(&pen, set->goals[i].trophy);
        shelf->figures[i] = mesh_end(&pen);
    }
    stage_attach(stage, &(Hooks){.step = step, .draw = draw}, shelf);
}
