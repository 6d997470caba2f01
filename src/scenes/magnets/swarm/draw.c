/* Trails, glows and beams, and the overlay. */
#include <stdio.h>

#include "frame/diagram.h"
#include "scenes/magnets/swarm/swarm.h"

#define BEAM_START V3(0.0f, 0.0f, -0.1f) /* at the fingertips */

enum { MOST_TRAILS = 160, MOST_ARROWS = 96 };

vec3s swarm_shine(int polarity) {
    return polarity > 0   ? V3(1.0f, 0.16f, 0.08f)
           : polarity < 0 ? V3(0.03f, 0.17f, 1.0f)
                          : V3(0.5f, 0.5f, 0.5f);
}

/* Each point fades by its own age, so the trail does not jerk as the oldest is dropped. */
static void draw_trail(const Swarm *swarm, int index, vec3s head, float blend, DrawList *list) {
    const int last_step = int_max((int)swarm->stage->steps - 1, 0);
    const int newest = (last_step - 1) / TRAIL_STRIDE; /* one from the last step would be ahead */
    vec3s points[TRAIL_POINTS] = {head};
    float strengths[TRAIL_POINTS] = {1.0f};
    for (int i = 1; i < TRAIL_POINTS; i++) {
        const int sample = newest - (i - 1);
        const float age = (float)(last_step - 1 - sample * TRAIL_STRIDE) + blend;
        points[i] = swarm->members[index].trail[(sample + TRAIL_POINTS) % TRAIL_POINTS];
        strengths[i] = glm_clamp_zo(1.0f - age / (TRAIL_STRIDE * (TRAIL_POINTS - 2)));
    }
    draw_ribbon(
        list, &(Ribbon){.points = points,
                        .count = TRAIL_POINTS,
                        .color = glms_vec3_scale(swarm_shine(swarm->charged[index].polarity), 0.7f),
                        .radius = 0.002f,
                        .widths = strengths,
                        .strengths = strengths,
                        .opacity = 0.6f});
}

static vec3s drawn_position(const Swarm *swarm, int index, const Moment *moment) {
    return stage_pose(swarm->stage, swarm->members[index].body, moment).position;
}

void swarm_draw(const void *state, const Moment *moment, DrawList *list) {
    const Swarm *swarm = state;
    for (int i = 0; i < swarm->count; i++) {
        const int polarity = swarm->charged[i].polarity;
        const bool cylinder = i < swarm->cylinder_count;
        const vec3s position = drawn_position(swarm, i, moment);
        worktable_shade(list, position, cylinder ? CYLINDER_RADIUS : CUBE_HALF);
        if (cylinder && polarity != 0) {
            draw_light(list, &(Light){.from = position,
                                      .color = glms_vec3_scale(swarm_shine(polarity), 0.02f)});
            draw_glow(list, position, 0.13f, glms_vec3_scale(swarm_shine(polarity), 0.08f));
        } else if (polarity != 0 && i < MOST_TRAILS) {
            draw_trail(swarm, i, position, moment->blend, list);
        }
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const int index = swarm->zapped[hand];
        if (index >= 0 && swarm->members[index].flash > 0.0f) {
            const float left = swarm->members[index].flash / ZAP_SECONDS;
            const Ribbon beam = {
                .color = glms_vec3_scale(swarm_shine(swarm->charged[index].polarity), 4.0f * left),
                .radius = 0.0015f};
            draw_line(list, &beam, pose_point(moment->input->hands[hand].pose, BEAM_START),
                      drawn_position(swarm, index, moment));
        }
    }
    char figure[32], plate[48];
    snprintf(figure, sizeof figure, "%+.2f", (double)swarm->members[swarm->shown].charge);
    snprintf(plate, sizeof plate, "LEFT %d     RIGHT %d", swarm_count_drawn(swarm, 0),
             swarm_count_drawn(swarm, 1));
    meter_draw(&swarm->meter, figure, plate, list);
}

void swarm_overlay(const void *state, const Moment *moment, DrawList *list) {
    const Swarm *swarm = state;
    const float strength = setting_float(&swarm->stage->settings, MAGNETS_STRENGTH);
    for (int i = 0; i < int_min(swarm->count, MOST_ARROWS); i++) {
        const Charged *charged = &swarm->charged[i];
        const vec3s position = drawn_position(swarm, i, moment);
        const bool strong = i < swarm->cylinder_count || swarm->pair;
        if (strong && charged->polarity != 0) {
            diagram_circle(list, position, VEC3_UP, charged->reach, INK_FIELD);
            diagram_circle(list, position, VEC3_AHEAD, charged->reach, INK_FIELD);
        }
        if (strong || i == swarm->aimed[HAND_LEFT] || i == swarm->aimed[HAND_RIGHT]) {
            diagram_label(list, vec3_along(position, VEC3_UP, strong ? 0.08f : 0.02f), INK_WHITE,
                          "charge %+.2f, polarity %+d", (double)swarm->members[i].charge,
                          charged->polarity);
        }
        if (i >= swarm->cylinder_count && glms_vec3_norm(swarm->forces[i]) > 0.01f * strength) {
            const vec3s velocity = world_velocity(swarm->stage->world, swarm->members[i].body);
            diagram_arrow(list, position, glms_vec3_scale(swarm->forces[i], 0.05f / strength),
                          INK_FORCE, NULL);
            diagram_arrow(list, position, glms_vec3_scale(velocity, 0.08f), INK_VELOCITY, NULL);
        }
    }
}
