/* What the deck tells the gunner: sight, lead markers, consoles, warnings and banners. All of it is
 * at a place in the world, so it has a depth in stereo. */
#include "scenes/dogfight/dogfight.h"

enum { SHIELD_CELLS = 15, CHEVRONS = 32, MAX_MARKERS = 14, MAX_BLIPS = 128 };

#define CYAN V3(0.25f, 0.8f, 1.0f)
#define AMBER V3(1.0f, 0.6f, 0.15f)
#define RED V3(1.0f, 0.2f, 0.1f)
#define PALE V3(0.85f, 0.92f, 1.0f)
#define FAINT V3(0.03f, 0.09f, 0.13f)

#define LINE_ANGLE 0.0011f /* rad */
#define RADAR_RANGE 220.0f
#define BANNER_SECONDS 2.5f
#define BRIEFING_SECONDS 6.0f /* for a wave that brings something new */

/* A frame at `point` that faces the head, and the length there of an angle of one radian. */
typedef struct Billboard {
    Pose pose;
    float radian;
} Billboard;

static Billboard billboard(const DrawList *list, vec3s point) {
    const vec3s way = glms_vec3_sub(point, list->head.position);
    return (Billboard){{point, quat_facing(way)}, glms_vec3_norm(way)};
}

static vec3s billboard_point(Billboard board, float turn, float angle) {
    return pose_point(board.pose,
                      glms_vec3_scale(V3(cosf(turn), sinf(turn), 0.0f), angle * board.radian));
}

static Ribbon hairline(vec3s color) {
    return (Ribbon){.color = color, .radius = 0.001f, .opacity = 0.8f, .min_angle = LINE_ANGLE};
}

static void draw_sight(const Dogfight *dogfight, const Moment *moment, DrawList *list) {
    const Cannon *cannon = &dogfight->cannon;
    if (cannon->manned) {
        const Billboard board =
            billboard(list, ray_point(cannon_sight(cannon, moment->input), cannon->sight_range));
        const vec3s cold = glms_vec3_scale(cannon->coolant > 0.0f ? CYAN : PALE, 1.3f);
        const Ribbon look = hairline(glms_vec3_lerp(cold, RED, cannon->heat * cannon->heat));
        const float gap = 0.017f + 0.008f * cannon->heat;
        for (int i = 0; i < 4; i++) {
            const float turn = 0.25f * TAU * (float)i;
            draw_line(list, &look, billboard_point(board, turn, gap),
                      billboard_point(board, turn, gap + 0.013f));
        }
    }
    for (int i = 0; i < SIDEARM_SHIELD; i++) {
        const Sidearm *pistol = &dogfight->sidearms.items[i];
        if (pistol->hand >= 0) {
            const Ray ray = ray_of(moment->input->hands[pistol->hand].aim);
            const Billboard board = billboard(list, ray_point(ray, pistol->range));
            draw_ring(list, board.pose, 0.018f * board.radian, 8, hairline(PALE));
        }
    }
}

/* A diamond where it will be when a bolt gets there, tied to where it is now. */
static void draw_marker(const Dogfight *dogfight, const Bogey *bogey, bool marked, float blend,
                        DrawList *list) {
    const vec3s position =
        vec3_along(bogey->position, bogey->velocity, (blend - 1.0f) * STEP_SECONDS);
    const Billboard board =
        billboard(list, cannon_lead(&dogfight->cannon, position, bogey->velocity));
    draw_ring(list, board.pose, (marked ? 0.014f : 0.009f) * board.radian, 4,
              hairline(glms_vec3_scale(AMBER, marked ? 1.8f : 0.8f)));
    const Ribbon look = {.color = glms_vec3_scale(AMBER, marked ? 0.35f : 0.12f),
                         .radius = 0.001f,
                         .min_angle = 0.7f * LINE_ANGLE};
    draw_line(list, &look, position, board.pose.position);
}

/* What a bolt cannot harm just now has none. */
static void draw_markers(const Dogfight *dogfight, float blend, DrawList *list) {
    const Bogeys *bogeys = &dogfight->bogeys;
    int drawn = 0;
    for (const Bogey *bogey = bogeys->items; bogey < bogeys->items + bogeys->count; bogey++) {
        const bool marked = bogey->id == dogfight->cannon.marked;
        const bool near = glms_vec3_norm2(bogey->position) < MARKER_RANGE * MARKER_RANGE;
        if (!bogey->guarded && (marked || (near && drawn < MAX_MARKERS))) {
            draw_marker(dogfight, bogey, marked, blend, list);
            drawn++;
        }
    }
}

static Pose on_screen(Console console, float x, float y, int layer) {
    return pose_compose(deck_console(console), pose_at(V3(x, y, 0.001f * (float)layer)));
}

static Text words(Console console, float x, float y, float size, vec3s color, Align align) {
    return (Text){
        .pose = on_screen(console, x, y, 3), .size = size, .color = color, .align = align};
}

static void draw_screen(Console console, DrawList *list) {
    draw_panel(list, &(Panel){.pose = on_screen(console, 0.0f, 0.0f, 0),
                              .size = CONSOLE_SIZE,
                              .corner = 0.02f,
                              .color = V3(0.003f, 0.01f, 0.017f)});
}

static void draw_status(const Dogfight *dogfight, DrawList *list) {
    const Console console = CONSOLE_STATUS;
    const Game *game = &dogfight->game;
    const float edge = 0.5f * CONSOLE_SIZE.x - 0.04f;
    draw_screen(console, list);
    Text text = words(console, -edge, 0.165f, 0.06f, CYAN, ALIGN_LEFT);
    draw_text(list, &text, "SCORE");
    text = words(console, edge, 0.165f, 0.06f, CYAN, ALIGN_RIGHT);
    const ScoreTable *table = goals_scores(dogfight->stage);
    draw_text(list, &text, "BEST %d",
              int_max(game->best_score, table->count > 0 ? table->best[0].value : 0));
    text = words(console, -edge, 0.055f, game->score < 1000000 ? 0.15f : 0.1f, PALE, ALIGN_LEFT);
    draw_text(list, &text, "%d", game->score);
    if (game->chain > 0) {
        text = words(console, edge, 0.085f, 0.06f, AMBER, ALIGN_RIGHT);
        draw_text(list, &text, "+%d\n×%d", game->points, game->chain);
    }
    if (dogfight->cannon.coolant > 0.0f) {
        text = words(console, edge, -0.07f, 0.05f, PALE, ALIGN_RIGHT);
        draw_text(list, &text, "COOLANT %.0f", (double)ceilf(dogfight->cannon.coolant));
    }

    const float share = (float)game->shield / FULL_SHIELD;
    const vec3s color = share > 0.6f ? CYAN : share > 0.3f ? AMBER : RED;
    text = words(console, -edge, -0.07f, 0.06f, color, ALIGN_LEFT);
    draw_text(list, &text, "SHIELD %d%%", game->shield);
    const float pitch = 2.0f * edge / SHIELD_CELLS;
    for (int i = 0; i < SHIELD_CELLS; i++) {
        draw_panel(
            list, &(Panel){.pose = on_screen(console, pitch * ((float)i + 0.5f) - edge, -0.155f, 1),
                           .size = V2(0.8f * pitch, 0.075f),
                           .corner = 0.006f,
                           .color = (float)i < share * SHIELD_CELLS ? color : FAINT});
    }
}

static void draw_disc(DrawList *list, vec2s place, int layer, float radius, float border,
                      vec3s color) {
    draw_panel(list, &(Panel){.pose = on_screen(CONSOLE_RADAR, place.x, place.y, layer),
                              .size = V2(2.0f * radius, 2.0f * radius),
                              .corner = radius,
                              .border = border,
                              .color = color});
}

/* The sky from above, with the bow at the top. */
static void draw_radar(const Dogfight *dogfight, DrawList *list) {
    const Console console = CONSOLE_RADAR;
    const vec2s centre = V2(0.19f, 0.0f); /* the words go inboard, clear of a mouse's glove */
    const float radius = 0.205f;
    draw_screen(console, list);
    draw_disc(list, centre, 1, radius, 0.0f, glms_vec3_scale(FAINT, 0.35f));
    draw_disc(list, centre, 2, radius, 0.006f, glms_vec3_scale(CYAN, 0.6f));
    draw_disc(list, centre, 2, 0.5f * radius, 0.005f, glms_vec3_scale(CYAN, 0.2f));
    draw_disc(list, centre, 2, 0.01f, 0.0f, CYAN);
    int blips = 0;
    const Bogeys *bogeys = &dogfight->bogeys;
    for (const Bogey *bogey = bogeys->items; bogey < bogeys->items + bogeys->count; bogey++) {
        if (bogey->attacking || blips++ < MAX_BLIPS) {
            const vec3s plan = vec3_level(bogey->position);
            const vec3s blip =
                vec3_limit(glms_vec3_scale(plan, radius / RADAR_RANGE), 0.95f * radius);
            const vec3s color = bogey->id >= FIRST_CRUISER_ID   ? AMBER
                                : bogey->id >= FIRST_TORPEDO_ID ? TORPEDO_VIOLET
                                : bogey->attacking              ? RED
                                                                : PALE;
            draw_disc(list, V2(centre.x + blip.x, centre.y - blip.z), 3,
                      bogey->attacking ? 0.012f : 0.008f, 0.0f, color);
        }
    }
    const Game *game = &dogfight->game;
    const bool truce = game->truce > 0.0f;
    const float column = -0.23f;
    draw_words(list, on_screen(console, column, 0.165f, 3), 0.06f, CYAN, "WAVE");
    draw_words(list, on_screen(console, column, 0.055f, 3), 0.15f, PALE, "%d", game->wave);
    draw_words(list, on_screen(console, column, -0.07f, 3), 0.06f, truce ? AMBER : CYAN, "%s",
               truce ? "TRUCE" : "FIGHTERS");
    draw_words(list, on_screen(console, column, -0.155f, 3), 0.1f, truce ? AMBER : PALE, "%d",
               truce ? (int)ceilf(game->truce) : dogfight->squadron.alive);
}

static void draw_scores(const Dogfight *dogfight, Console console, DrawList *list) {
    const ScoreTable *table = goals_scores(dogfight->stage);
    const float edge = 0.5f * CONSOLE_SIZE.x - 0.05f, size = 0.056f;
    draw_screen(console, list);
    Text text = words(console, -edge, 0.18f, size, CYAN, ALIGN_LEFT);
    draw_text(list, &text, "BEST GAMES");
    text = words(console, edge, 0.18f, size, CYAN, ALIGN_RIGHT);
    draw_text(list, &text, "WAVE");
    for (int i = 0; i < MAX_SCORES; i++) {
        const float y = 0.1f - 0.07f * (float)i;
        const vec3s color = i + 1 == table->newest ? AMBER : i < table->count ? PALE : FAINT;
        text = words(console, -edge, y, size, color, ALIGN_LEFT);
        draw_text(list, &text, "%d", i + 1);
        if (i < table->count) {
            text = words(console, 0.1f, y, size, color, ALIGN_RIGHT);
            draw_text(list, &text, "%d", table->best[i].value);
            text = words(console, edge, y, size, color, ALIGN_RIGHT);
            draw_text(list, &text, "%d", table->best[i].detail);
        }
    }
}

/* Arrows all along the railing, which lead the short way round to an unseen attacker. */
static void draw_alarm(const Dogfight *dogfight, DrawList *list) {
    Ribbon look = {
        .count = 3, .color = glms_vec3_scale(RED, 3.0f * dogfight->alarm), .radius = 0.013f};
    for (int i = 0; i < CHEVRONS; i++) {
        const float bearing = TAU * ((float)i + 0.5f) / CHEVRONS;
        const float left = copysignf(0.06f, remainderf(dogfight->alarm_bearing - bearing, TAU));
        const Pose pose = deck_outward(bearing, DECK_RADIUS - 0.1f, DECK_RAIL_HEIGHT + 0.22f);
        const vec3s points[] = {pose_point(pose, V3(left, 0.11f, 0.0f)),
                                pose_point(pose, V3(-left, 0.0f, 0.0f)),
                                pose_point(pose, V3(left, -0.11f, 0.0f))};
        look.points = points;
        draw_ribbon(list, &look);
    }
}

/* A hologram that a projector on the ship throws up over the bow. Returns where its title goes. */
static Pose draw_hologram(float height, float presence, DrawList *list) {
    const vec2s size = V2(15.0f, height);
    const vec3s foot = vec3_along(SHIP_PROJECTOR, VEC3_UP, 3.2f);
    Panel panel = {.pose = pose_at(vec3_along(foot, VEC3_UP, 0.5f * size.y)),
                   .size = size,
                   .corner = 0.4f,
                   .color = V3(0.003f, 0.02f, 0.04f),
                   .transparency = 1.0f - 0.7f * presence};
    draw_panel(list, &panel);
    panel.border = 0.08f;
    panel.color = CYAN;
    draw_panel(list, &panel);
    const Ribbon ray = {.color = glms_vec3_scale(CYAN, 0.5f * presence),
                        .radius = 0.06f,
                        .strengths = (float[]){1.0f, 0.1f}};
    for (int i = -2; i <= 2; i++) {
        draw_line(list, &ray, SHIP_PROJECTOR,
                  vec3_along(foot, VEC3_RIGHT, 0.24f * size.x * (float)i));
    }
    return pose_at(glms_vec3_add(foot, V3(0.0f, size.y - 1.4f, 0.05f)));
}

/* What is new in a wave, and what to do about it; or NULL. */
static const char *briefing(int wave) {
    if (wave % CRUISER_WAVE == 0) {
        return "A cruiser!\nTake its turrets first";
    }
    return wave == BOMBER_WAVE  ? "Bombers take 4 cannon hits\nShoot their torpedoes down"
           : wave == GUARD_WAVE ? "Blue rings stop your bolts\nHit them as they turn"
                                : NULL;
}

static void draw_banner(const Game *game, DrawList *list) {
    const bool over = game->phase == PHASE_OVER;
    const char *news = game->phase == PHASE_FIGHT ? briefing(game->wave) : NULL;
    const float seconds = news != NULL ? BRIEFING_SECONDS : BANNER_SECONDS;
    const float gone = glm_smoothstep(seconds - 0.5f, seconds, game->since_phase);
    const float presence =
        glm_smoothstep(0.0f, 0.3f, game->since_phase) * (over ? 1.0f : 1.0f - gone);
    const bool opening = game->phase == PHASE_FIGHT && game->wave == 1 && game->games == 1;
    if (presence <= 0.0f || opening) {
        return;
    }
    const Text title = {.pose = draw_hologram(over || news != NULL ? 5.6f : 4.3f, presence, list),
                        .size = 1.65f,
                        .color = over ? AMBER : PALE,
                        .transparency = 1.0f - presence};
    Text note = {
        .pose = title.pose, .size = 0.95f, .color = CYAN, .transparency = title.transparency};
    note.pose.position.y -= 1.8f;
    if (over) {
        draw_text(list, &title, "SHIELD DOWN");
        draw_text(list, &note, "%d points, wave %d%s", game->score, game->wave,
                  game_can_restart(game) ? "\nFire to play again" : "");
    } else if (game->phase == PHASE_LULL) {
        draw_text(list, &title, "WAVE CLEARED");
        draw_text(list, &note, "Shield repaired to %d%%", game->shield);
    } else {
        draw_text(list, &title, "WAVE %d", game->wave);
        draw_text(list, &note, "%s", news != NULL ? news : "Fighters inbound");
    }
}

void instruments_draw(const Dogfight *dogfight, const Moment *moment, DrawList *list) {
    draw_status(dogfight, list);
    draw_scores(dogfight, CONSOLE_SCORES, list);
    if (dogfight->game.phase == PHASE_OVER) { /* where it is seen without turning */
        draw_scores(dogfight, CONSOLE_RADAR, list);
    } else {
        draw_radar(dogfight, list);
    }
    draw_banner(&dogfight->game, list);
    if (dogfight->game.phase != PHASE_OVER) {
        draw_markers(dogfight, moment->blend, list);
        draw_sight(dogfight, moment, list);
    }
    if (dogfight->alarm > 0.0f) {
        draw_alarm(dogfight, list);
    }
}
