/* The scoreboard, and its figures: those of the latest shot, or before any, of the next. */
#include <stdio.h>

#include "scenes/spin/spin.h"

#define BOARD_ASPECT 0.8f /* its height over its width */

static BoardRow row(const char *name, float value, int decimals, const char *unit) {
    BoardRow made = {.name = name, .value = "-"};
    if (!isnan(value)) {
        snprintf(made.value, sizeof made.value, "%.*f%s", decimals, (double)value, unit);
    }
    return made;
}

static int decimals_of(float metres) {
    return metres < 3.0f ? 2 : 1;
}

int board_rows(const Spin *spin, BoardRow rows[MAX_BOARD_ROWS]) {
    const BallShot *shot = shots_recent(spin, 0);
    const BallFlight *flight = shot != NULL ? &shot->flight : NULL;
    const Motion next = shots_next_motion(spin);
    const Measure measure = shot != NULL ? flight->measure : UNMEASURED;
    const bool flies = spin->sport->course == COURSE_AIR;
    int count = 0;
    rows[count++] =
        row("Speed", shot != NULL ? shot->speed : glms_vec3_norm(next.velocity), 1, " m/s");
    if (flies) {
        const float angle = shot != NULL ? shot->elevation : flight_elevation(next.velocity);
        rows[count++] = row("Angle", glm_deg(angle), 1, "°");
    }
    rows[count++] =
        row("Spin", (shot != NULL ? shot->spin : glms_vec3_norm(next.spin)) / RPM, 0, " rpm");
    rows[count++] = row(flies ? "Carry" : "Run", measure.carry, decimals_of(measure.carry), " m");
    if (flies) {
        /* These two count up while it flies. The height is that of its underside over the ground.
         */
        const float height = shot != NULL ? fmaxf(flight->highest - spin->spec.radius, 0.0f) : NAN;
        const float seconds = shot == NULL     ? NAN
                              : flight->landed ? measure.seconds
                                               : (float)flight->steps * STEP_SECONDS;
        rows[count++] = row("Height", height, decimals_of(height), " m");
        rows[count++] = row("Time", seconds, 2, " s");
    }
    rows[count++] = row("Bend", fabsf(measure.side), 2,
                        measure.side < -0.005f  ? " m left"
                        : measure.side > 0.005f ? " m right"
                                                : " m");
    return count;
}

void board_build(Spin *spin) {
    const Site *site = &spin->site;
    const float width = site->board_width;
    Prop *board = prop_begin_fixed(spin->stage, "scoreboard");
    board->drawn_by_scene = true;
    board->pen.pose = spin_facing_start(vec3_level(site->board));
    garden_board(&board->pen, V2(width, BOARD_ASPECT * width), site->board.y);
    if (site->board_above) {
        garden_board(&board->pen, glms_vec2_fill(width), site->board.y + 0.93f * width);
    }
    prop_fix(board);
    spin->board = board->look.mesh;
}

/* From the side it would hide a short flight, and that view has the figures itself. */
void board_draw(const Spin *spin, DrawList *list) {
    const Site *site = &spin->site;
    if (stage_looks_out(spin->stage)) {
        return;
    }
    draw_mesh(list, &(Instance){.mesh = spin->board, .pose = pose_at(VEC3_ZERO)});
    const Text title = spin_board_text(site, V2(0.0f, 0.32f), 0.09f, LETTER_GOLD, ALIGN_CENTRE);
    draw_text(list, &title, "%s", spin->sport->title);
    BoardRow rows[MAX_BOARD_ROWS];
    const int count = board_rows(spin, rows);
    const float top = 0.26f, pitch = 0.515f / (float)count, size = fminf(0.08f, 0.9f * pitch);
    for (int i = 0; i < count; i++) {
        const float y = top - pitch * ((float)i + 0.5f);
        const Text name = spin_board_text(site, V2(-0.44f, y), size, BOARD_NAME_COLOR, ALIGN_LEFT);
        const Text value = spin_board_text(site, V2(0.44f, y), size, LETTER_CREAM, ALIGN_RIGHT);
        draw_text(list, &name, "%s", rows[i].name);
        draw_text(list, &value, "%s", rows[i].value);
    }
}
