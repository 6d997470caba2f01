#include "scenes/spin/scoreboard.h"

#include <stdio.h>

#include "frame/text.h"
#include "scenes/spin/shots.h"

#define ASPECT 0.8f /* its height over its width */

static Pose foot_of(const Site *site) {
    return station_sign(vec3_level(site->board));
}

void scoreboard_build(MeshPen *pen, const Site *site) {
    pen->pose = foot_of(site);
    prop_board(pen, V2(site->board_width, ASPECT * site->board_width), site->board.y);
}

/* `x` and `y` are from its middle, and like `size` in widths of the board. */
static void letter(const Site *site, DrawList *list, vec2s at, float size, Text look,
                   const char *words) {
    const float width = site->board_width;
    const vec3s place = V3(at.x * width, site->board.y + at.y * width, 0.002f);
    look.pose = pose_compose(foot_of(site), pose_at(place));
    look.size = size * width;
    draw_text(list, &look, "%s", words);
}

void scoreboard_draw(const Spin *spin, DrawList *list) {
    const Shot *shot = shots_recent(spin, 0);
    const Motion next = shots_next_motion(spin);
    const Measure measure = shot != NULL ? shot->flight.measure : UNMEASURED;
    const bool flies = spin->station->course == COURSE_AIR;
    const struct {
        const char *name, *unit;
        float value;
        int decimals;
    } rows[] = {
        {"Speed", "m/s", shot != NULL ? shot->speed : glms_vec3_norm(next.velocity), 1},
        {"Spin", "rpm", (shot != NULL ? shot->spin : glms_vec3_norm(next.spin)) / RPM, 0},
        {flies ? "Carry" : "Run", "m", measure.carry, measure.carry < 3.0f ? 2 : 1},
        {"Bend",
         measure.side < -0.005f  ? "m left"
         : measure.side > 0.005f ? "m right"
                                 : "m",
         fabsf(measure.side), 2},
    };
    const Site *site = &spin->site;
    char words[48];
    letter(site, list, V2(0.0f, 0.305f), 0.1f, (Text){.color = LETTER_GOLD}, spin->station->title);
    for (int i = 0; i < COUNT(rows); i++) {
        const float y = 0.165f - 0.112f * (float)i;
        snprintf(words, sizeof words, isnan(rows[i].value) ? "-" : "%.*f %s", rows[i].decimals,
                 (double)rows[i].value, rows[i].unit);
        letter(site, list, V2(-0.44f, y), 0.08f,
               (Text){.color = V3(0.5f, 0.62f, 0.52f), .align = ALIGN_LEFT}, rows[i].name);
        letter(site, list, V2(0.44f, y), 0.08f, (Text){.color = LETTER_CREAM, .align = ALIGN_RIGHT},
               words);
    }
    spin->station->score(spin, words, sizeof words);
    letter(site, list, V2(0.0f, -0.31f), 0.08f, (Text){.color = LETTER_GOLD}, words);
}
