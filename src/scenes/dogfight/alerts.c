/* How the gunner is told of what is not in view: knocks, alarms, and the engines' song. */
#include "scenes/dogfight/dogfight.h"

enum { ENGINE_VOICES = 3 };

/* All tuned. */
#define OUT_OF_SIGHT 0.75f /* rad from the way that the head faces */
#define WARNING_REST 1.4f
#define ENGINE_RANGE 110.0f

/* Wreckage that strikes the dome or the ship. */
void alerts_impacts(Dogfight *dogfight, Cues *cues) {
    int count = 0;
    const Impact *impacts = world_impacts(dogfight->world, &count);
    for (int i = 0; i < count; i++) {
        const Impact *impact = &impacts[i];
        if (impact->speed < 3.0f || world_info(dogfight->world, impact->b)->type != BODY_STATIC ||
            world_info(dogfight->world, impact->a)->substance != SUBSTANCE_AIRFRAME) {
            continue;
        }
        const float force = fminf(impact->speed / 15.0f, 1.0f);
        cue_at(cues, &dogfight_deflect, impact->point, force, 1.0f);
        effects_scorch(&dogfight->effects, impact->point, glms_vec3_scale(impact->normal, 6.0f));
        if (impact->b == dogfight->dome) {
            effects_ripple(&dogfight->effects, impact->point, impact->normal, 1.8f,
                           V3(0.6f, 1.8f, 3.5f));
            cue_both_hands(cues, 0.5f * force, 0.12f);
        }
    }
}

void alerts_threats(Dogfight *dogfight, Cues *cues) {
    const vec3s facing = pose_ahead(dogfight->head);
    const Bogeys *bogeys = &dogfight->bogeys;
    const Bogey *threat = NULL;
    float least = 1.6f * FIGHTER_RANGE;
    for (const Bogey *bogey = bogeys->items; bogey < bogeys->items + bogeys->count; bogey++) {
        if (!bogey->attacking) {
            continue;
        }
        const vec3s way = glms_vec3_sub(bogey->position, dogfight->head.position);
        const float distance = glms_vec3_norm(way);
        if (distance < least && glms_vec3_dot(way, facing) < cosf(OUT_OF_SIGHT) * distance) {
            threat = bogey;
            least = distance;
        }
    }
    dogfight->warning_rest = fmaxf(dogfight->warning_rest - STEP_SECONDS, 0.0f);
    dogfight->alarm = threat != NULL ? 1.0f : fmaxf(dogfight->alarm - 1.5f * STEP_SECONDS, 0.0f);
    if (threat == NULL) {
        return;
    }
    dogfight->alarm_bearing = vec3_yaw(threat->position);
    if (dogfight->warning_rest == 0.0f) {
        dogfight->warning_rest = WARNING_REST;
        const vec3s place = deck_outward(dogfight->alarm_bearing, DECK_RADIUS, EYE_HEIGHT).position;
        cue_at(cues, &dogfight_warning, place, 1.0f, 1.0f);
        cue_haptic(cues, hand_toward(dogfight->head, threat->position), 0.3f, 0.15f);
    }
}

/* Each voice sings for the nearest fighter of its share of the squadron. */
void alerts_engines(const Dogfight *dogfight, Cues *cues) {
    const vec3s head = dogfight->head.position;
    for (int voice = 0; voice < ENGINE_VOICES; voice++) {
        const Fighter *nearest = NULL;
        float least = ENGINE_RANGE * ENGINE_RANGE;
        for (int i = voice; i < dogfight->squadron.count; i += ENGINE_VOICES) {
            const Fighter *fighter = &dogfight->squadron.fighters[i];
            if (fighter->body != 0 && glms_vec3_distance2(fighter->position, head) < least) {
                nearest = fighter;
                least = glms_vec3_distance2(fighter->position, head);
            }
        }
        if (nearest != NULL) {
            const float size = nearest->kind == FIGHTER_BOMBER ? 0.6f : 1.0f;
            cue_sound(cues, &(SoundCue){.sound = &dogfight_engine,
                                        .position = nearest->position,
                                        .gain = 1.0f - sqrtf(least) / ENGINE_RANGE,
                                        .velocity = nearest->velocity,
                                        .pitch = size * (0.93f + 0.07f * (float)voice),
                                        .voice = voice});
        }
    }
    cue_chime(cues, &dogfight_hum, 1.0f);
}
