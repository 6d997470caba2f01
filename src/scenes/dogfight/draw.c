#include "scenes/dogfight/dogfight.h"

#define ARRIVAL_SECONDS 0.6f

/* The drive's plume. On arrival it is a long streak, which draws the eye to a new wave. */
static void draw_plume(const Dogfight *dogfight, const Fighter *fighter, float blend,
                       DrawList *list) {
    const Pose pose = world_blended_pose(dogfight->world, fighter->body, blend);
    const bool opening = dogfight->game.wave == 1 && dogfight->game.games == 1;
    const float arrival = opening ? 0.0f : glm_clamp_zo(1.0f - fighter->age / ARRIVAL_SECONDS);
    const vec3s color = fighter->wounds > 0 ? V3(1.6f, 0.45f, 0.08f) : V3(0.08f, 0.24f, 0.8f);
    const vec3s nozzle = pose_point(pose, V3(0.0f, 0.0f, 1.2f));
    const vec3s points[] = {
        nozzle, vec3_along(nozzle, fighter->velocity, -0.22f - 12.0f * arrival * arrival)};
    draw_ribbon(list, &(Ribbon){.points = points,
                                .count = COUNT(points),
                                .color = glms_vec3_scale(color, 1.0f + 8.0f * arrival),
                                .radius = 0.3f,
                                .widths = (float[]){1.0f, 0.4f},
                                .strengths = (float[]){1.0f, 0.0f}});
}

void dogfight_draw(const void *state, const Moment *moment, DrawList *list) {
    const Dogfight *dogfight = state;
    cannon_draw(&dogfight->cannon, moment, list);
    sidearms_draw(&dogfight->sidearms, moment, list);
    salvage_draw(&dogfight->salvage, moment->blend, list);
    torpedoes_draw(&dogfight->torpedoes, moment->blend, list);
    for (int i = 0; i < dogfight->squadron.count; i++) {
        if (dogfight->squadron.fighters[i].body != 0) {
            draw_plume(dogfight, &dogfight->squadron.fighters[i], moment->blend, list);
        }
    }
    wreckage_draw(&dogfight->wreckage, moment->blend, list);
    bolts_draw(&dogfight->green, BOLT_GREEN, moment->blend, list);
    bolts_draw(&dogfight->amber, BOLT_AMBER, moment->blend, list);
    effects_draw(&dogfight->effects, moment->blend, list);
    instruments_draw(dogfight, moment, list);
}
