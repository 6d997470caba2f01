#include <stdio.h>

#include "scenes/magnets/balls/balls.h"

#define FOLLOWING_RADII 16.0f

/* A held ball is drawn ahead of the simulation, where the hand will be. Its chain is drawn ahead
 * too, less and less along its length, or a gap would open behind a moving hand. */
static void lead_chain(const Balls *balls, int leader, float blend, Pose *poses) {
    const World *world = balls->stage->world;
    const vec3s behind = world_blended_pose(world, balls->bodies[leader], blend).position;
    const vec3s lead = glms_vec3_sub(poses[leader].position, behind);
    for (int i = 0; i < balls->magnetic_count; i++) {
        if (magnet_set_cluster(balls->set, i) == magnet_set_cluster(balls->set, leader) &&
            balls->arrangement.balls[i].kind != BALL_ANCHOR &&
            !world_is_held(world, balls->bodies[i])) {
            const float along = glms_vec3_distance(poses[i].position, behind) / balls->radius;
            poses[i].position = vec3_along(poses[i].position, lead,
                                           1.0f - glm_smoothstep(0.0f, FOLLOWING_RADII, along));
        }
    }
}

void balls_poses(const Balls *balls, const Moment *moment, Pose *poses) {
    for (int i = 0; i < balls->count; i++) {
        poses[i] = stage_pose(balls->stage, balls->bodies[i], moment);
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const int leader = balls_in_hand(balls, hand);
        if (leader < 0 || leader >= balls->magnetic_count) {
            continue;
        }
        if (balls->towing[hand]) {
            poses[leader] =
                world_blended_pose(balls->stage->world, balls->bodies[leader], moment->blend);
        } else {
            lead_chain(balls, leader, moment->blend, poses);
        }
    }
}

void balls_draw(const void *state, const Moment *moment, DrawList *list) {
    const Balls *balls = state;
    Pose poses[MAX_BALLS];
    balls_poses(balls, moment, poses);
    for (int i = 0; i < balls->count; i++) {
        const BodyId body = balls->bodies[i];
        draw_mesh(list, &(Instance){.mesh = prop_placement(balls->stage, body)->look.mesh,
                                    .pose = poses[i],
                                    .highlight = stage_highlight(body, moment)});
        worktable_shade(list, poses[i].position, balls->radius);
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        coil_draw(&balls->coils[hand], &balls->coil_meshes, balls->stage, moment, list);
    }
    pipes_draw(&balls->pipes, list);
    compass_draw(&balls->compass, balls->stage, moment, list);
    gauge_draw(balls, moment, list);
    gauss_draw(&balls->cannon, balls->radius, list);
    cards_draw(&balls->cards, stage_clock(balls->stage, moment), list);
    char figure[32], plate[48];
    lab_format(figure, sizeof figure, glms_vec3_norm(balls->probe_field), "T");
    snprintf(plate, sizeof plate, "LARGEST CLUSTER  %d", magnet_set_largest_cluster(balls->set));
    meter_draw(&balls->meter, figure, plate, list);
}
