#include "scenes/dogfight/weapons.h"

/* Radians. */
#define WIDEST_SIGHTING 0.5f
#define ON_TARGET 0.08f

void bogeys_gather(Bogeys *bogeys, const Squadron *squadron, const Torpedoes *torpedoes,
                   const Cruiser *cruiser, vec3s head) {
    Bogey *next = bogeys->items;
    /* The fighters come last, as only the first few bogeys are sure of a marker. */
    for (int i = 0; i < MAX_TORPEDOES; i++) {
        const Torpedo *torpedo = &torpedoes->items[i];
        if (torpedo->live) {
            *next++ = (Bogey){FIRST_TORPEDO_ID + i, torpedo->position, torpedo->velocity,
                              .attacking = true};
        }
    }
    for (int i = 0; i < CRUISER_PARTS && cruiser->standing > 0; i++) {
        if (cruiser_is_exposed(cruiser, i)) {
            const BodyId body = cruiser->parts[i].body;
            *next++ = (Bogey){.id = FIRST_CRUISER_ID + i,
                              .position = world_position(squadron->world, body),
                              .velocity = world_velocity(squadron->world, body)};
        }
    }
    for (int i = 0; i < squadron->count; i++) {
        const Fighter *fighter = &squadron->fighters[i];
        if (fighter->body != 0) {
            *next++ = (Bogey){i, fighter->position, fighter->velocity,
                              .attacking = fighter->tactic == TACTIC_ATTACK,
                              .guarded = squadron_is_guarded(squadron, fighter, head)};
        }
    }
    bogeys->count = (int)(next - bogeys->items);
}

const Bogey *bogeys_find(const Bogeys *bogeys, int id) {
    for (int i = 0; i < bogeys->count; i++) {
        if (bogeys->items[i].id == id) {
            return &bogeys->items[i];
        }
    }
    return NULL;
}

Sighting bogeys_sight(const Bogeys *bogeys, Ray ray, vec3s muzzle, float speed) {
    Sighting sighting = {.id = NO_BOGEY};
    float best = cosf(WIDEST_SIGHTING);
    for (const Bogey *bogey = bogeys->items; bogey < bogeys->items + bogeys->count; bogey++) {
        if (glms_vec3_norm2(bogey->position) > MARKER_RANGE * MARKER_RANGE) {
            continue;
        }
        const vec3s lead = gunnery_lead(muzzle, speed, bogey->position, bogey->velocity);
        const vec3s way = glms_vec3_sub(lead, ray.origin);
        const float range = glms_vec3_norm(way);
        const float along = glms_vec3_dot(way, ray.direction);
        if (along > best * range) {
            best = along / range;
            sighting = (Sighting){.id = bogey->id, .lead = lead};
        }
    }
    sighting.angle = acosf(fminf(best, 1.0f));
    return sighting;
}

bool hand_wants_fire(const Hand *hand, const Sighting *sighting) {
    const bool bare = glms_quat_dot(hand->fingers.palm, hand->fingers.palm) > 0.0f;
    return hand->fire || (bare && sighting->angle < ON_TARGET);
}
