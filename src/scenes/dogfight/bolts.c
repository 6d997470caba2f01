#include "scenes/dogfight/dogfight.h"

#define STREAK_SECONDS 0.11f /* a bolt is as long as it flies in this time */
#define FADE_DISTANCE 100.0f
/* Radii to the eye, rad. */
#define CORE_ANGLE 0.0011f
#define HALO_ANGLE 0.0032f

LaserBolt *bolts_fire(Bolts *bolts, vec3s from, vec3s toward, float speed) {
    if (bolts->count == MAX_BOLTS) {
        int farthest = 0;
        for (int i = 1; i < MAX_BOLTS; i++) {
            farthest = bolts->items[i].flown > bolts->items[farthest].flown ? i : farthest;
        }
        bolts_remove(bolts, farthest);
    }
    const vec3s direction = vec3_direction(glms_vec3_sub(toward, from), VEC3_AHEAD);
    LaserBolt *bolt = &bolts->items[bolts->count++];
    *bolt = (LaserBolt){from, from, glms_vec3_scale(direction, speed), .flown = 0.0f};
    bolts->fired++;
    return bolt;
}

void bolts_remove(Bolts *bolts, int index) {
    bolts->items[index] = bolts->items[--bolts->count];
}

void bolts_step(Bolts *bolts) {
    for (int i = bolts->count - 1; i >= 0; i--) {
        LaserBolt *bolt = &bolts->items[i];
        bolt->before = bolt->position;
        bolt->position = vec3_along(bolt->position, bolt->velocity, STEP_SECONDS);
        bolt->flown += glms_vec3_norm(bolt->velocity) * STEP_SECONDS;
        if (bolt->flown > BOLT_RANGE) {
            bolts_remove(bolts, i);
        }
    }
}

void bolts_draw(const Bolts *bolts, vec3s color, float blend, DrawList *list) {
    for (int i = 0; i < bolts->count; i++) {
        const LaserBolt *bolt = &bolts->items[i];
        const vec3s tip = glms_vec3_lerp(bolt->before, bolt->position, blend);
        const float flown = bolt->flown - glms_vec3_distance(tip, bolt->position);
        const float seconds = fminf(flown / glms_vec3_norm(bolt->velocity), STREAK_SECONDS);
        const vec3s points[] = {vec3_along(tip, bolt->velocity, -seconds), tip};
        const float fade = glm_clamp_zo((BOLT_RANGE - flown) / FADE_DISTANCE);
        Ribbon beam = {
            .points = points,
            .count = COUNT(points),
            .color = glms_vec3_scale(color, 1.1f * fade),
            .radius = 0.001f,
            .strengths = (float[]){0.15f, 1.0f},
            .min_angle = HALO_ANGLE,
        };
        draw_ribbon(list, &beam);
        beam.color = glms_vec3_scale(glms_vec3_adds(color, 0.25f), 3.0f * fade);
        beam.min_angle = CORE_ANGLE;
        draw_ribbon(list, &beam);
    }
}

void bolts_digest(const Bolts *bolts, Digest *digest) {
    digest_int(digest, bolts->fired);
    for (int i = 0; i < bolts->count; i++) {
        digest_floats(digest, bolts->items[i].position.raw, 3);
        digest_floats(digest, bolts->items[i].velocity.raw, 3);
    }
}
