/* Asking what a body touches goes through every contact of the world. So each step asks for two
 * bodies at most: one that is already sounding, and the next moving one in turn. */
#include "stage/rubs.h"

#include "stage/prop.h"
#include "stage/timbres.h"

#define SLOWEST 0.03f     /* m/s */
#define ROLL_GAIN 0.2f    /* at 1 m/s under a load of 1 kg */
#define SCRAPE_GAIN 0.14f /* when friction takes 1 W */
#define SKID_GAIN 0.04f   /* the same for a ball, which has no edge to catch */
#define LOUDEST 0.6f
#define RUSH_FROM 5.0f   /* m/s */
#define RUSH_SPEED 40.0f /* m/s more, at which its gain would be 1 */
#define USUAL_RADIUS 0.06f
#define FAINTEST 0.004f
#define SWELL_LAG 0.03f  /* s */
#define TO_DISPLACE 1.5f /* times as loud as the faintest that is sounding */

enum { MAX_RUBS = 5, MOST_TOUCHES = 8, BODIES_PER_STEP = 48 };
enum { RUB_ROLL, RUB_SCRAPE, RUB_RUSH, RUB_KINDS };

typedef struct Rub {
    BodyId body; /* zero while it is free */
    SoundCue cues[RUB_KINDS];
    float gains[RUB_KINDS]; /* on their way to those of the cues */
} Rub;

struct Rubs {
    Rub items[MAX_RUBS];
    int turn;
    BodyId cursor;
};

Rubs *rubs_create(Arena *arena) {
    return ARENA_NEW(arena, Rubs);
}

static float loudness(const Rub *rub) {
    return rub->cues[RUB_ROLL].gain + rub->cues[RUB_SCRAPE].gain + rub->cues[RUB_RUSH].gain;
}

static float speed_across(vec3s velocity, vec3s normal) {
    return glms_vec3_norm(glms_vec3_cross(velocity, normal));
}

static void keep_louder(SoundCue *kept, const Sound *sound, float gain, float pitch) {
    if (gain > kept->gain) {
        *kept = (SoundCue){.sound = sound, .gain = fminf(gain, LOUDEST), .pitch = pitch};
    }
}

/* Smaller and faster things sound higher. */
static float pitch_of(float radius, float speed) {
    return glm_clamp(powf(USUAL_RADIUS / radius, 0.25f) * powf(speed, 0.15f), 0.55f, 1.8f);
}

static void hear_touch(const Stage *stage, const Touch *touch, Rub *rub) {
    const World *world = stage->world;
    const SurfaceSounds own = timbre_sounds(stage, rub->body, touch->part);
    const SurfaceSounds other = timbre_sounds(stage, touch->other, touch->other_part);
    const Shape *part = &world_parts(world, rub->body)[touch->part];
    const vec3s ground = world_velocity_at(world, touch->other, touch->point);
    const float slip = speed_across(
        glms_vec3_sub(world_velocity_at(world, rub->body, touch->point), ground), touch->normal);
    if (slip > SLOWEST) {
        /* A soft side muffles it; or else the harder is the one that rings. */
        const bool ours = !other.muffles && (own.muffles || own.brightness > other.brightness);
        keep_louder(&rub->cues[RUB_SCRAPE], ours ? own.scrape : other.scrape,
                    (part->kind == SHAPE_SPHERE ? SKID_GAIN : SCRAPE_GAIN) *
                        sqrtf(slip * glms_vec3_norm(touch->friction)),
                    pitch_of(world_info(world, rub->body)->radius, slip));
    }
    /* Of a round part's axis over the ground, and so far as its turning accounts for that. */
    const vec3s axis = vec3_along(touch->point, touch->normal, part->radius);
    const vec3s spin = glms_vec3_sub(world_spin(world, rub->body), world_spin(world, touch->other));
    const float travel = speed_across(
        glms_vec3_sub(world_velocity_at(world, rub->body, axis), ground), touch->normal);
    const float roll = fminf(travel, part->radius * glms_vec3_norm(spin));
    if (roll > SLOWEST) {
        keep_louder(&rub->cues[RUB_ROLL], own.muffles ? own.roll : other.roll,
                    ROLL_GAIN * powf(roll, 0.6f) * powf(touch->load / STANDARD_GRAVITY, 0.2f),
                    pitch_of(part->radius, roll));
    }
}

static bool may_sound(const Stage *stage, BodyId id) {
    const World *world = stage->world;
    if (!world_has(world, id)) {
        return false;
    }
    const BodyInfo *info = world_info(world, id);
    /* Soft bodies that are no props are hands, and the thousands of balls in a pit. */
    return info->type == BODY_DYNAMIC && stage->knocks[info->substance] != NULL &&
           (info->substance != SUBSTANCE_SOFT || prop_placement(stage, id) != NULL) &&
           !world_is_asleep(world, id) &&
           glms_vec3_norm(world_velocity(world, id)) +
                   info->radius * glms_vec3_norm(world_spin(world, id)) >
               SLOWEST;
}

/* Sets the gains that its sounds are to reach. */
static void listen(const Stage *stage, Rub *rub) {
    for (int kind = 0; kind < RUB_KINDS; kind++) {
        rub->cues[kind].gain = 0.0f;
    }
    if (!may_sound(stage, rub->body)) {
        return;
    }
    Touch touches[MOST_TOUCHES];
    const int count = world_touches(stage->world, rub->body, touches, MOST_TOUCHES);
    for (int i = 0; i < count; i++) {
        hear_touch(stage, &touches[i], rub);
    }
    const BodyInfo *info = world_info(stage->world, rub->body);
    const float speed = glms_vec3_norm(world_velocity(stage->world, rub->body));
    if (count == 0 && speed > RUSH_FROM && (info->groups & GROUP_HANDS) == 0) {
        keep_louder(&rub->cues[RUB_RUSH], &timbre_rush, (speed - RUSH_FROM) / RUSH_SPEED,
                    0.6f * pitch_of(info->radius, 1.0f) + speed / 80.0f);
    }
}

static bool is_sounding(const Rubs *rubs, BodyId id) {
    bool found = false;
    for (int i = 0; i < MAX_RUBS; i++) {
        found |= rubs->items[i].body == id;
    }
    return found;
}

static void try_another(const Stage *stage, Rubs *rubs) {
    Rub fresh = {0};
    for (int i = 0; i < BODIES_PER_STEP && fresh.body == 0; i++) {
        const BodyId id = rubs->cursor = world_next(stage->world, rubs->cursor);
        fresh.body = id != 0 && may_sound(stage, id) && !is_sounding(rubs, id) ? id : 0;
    }
    if (fresh.body == 0) {
        return;
    }
    listen(stage, &fresh);
    Rub *faintest = rubs->items;
    for (Rub *rub = rubs->items; rub < rubs->items + MAX_RUBS && faintest->body != 0; rub++) {
        faintest = rub->body == 0 || loudness(rub) < loudness(faintest) ? rub : faintest;
    }
    if (loudness(&fresh) > fmaxf(TO_DISPLACE * loudness(faintest), FAINTEST)) {
        *faintest = fresh;
    }
}

void rubs_cue(const Stage *stage, Cues *cues) {
    Rubs *rubs = stage->rubs;
    rubs->turn = (rubs->turn + 1) % MAX_RUBS;
    listen(stage, &rubs->items[rubs->turn]);
    try_another(stage, rubs);
    for (int i = 0; i < MAX_RUBS; i++) {
        Rub *rub = &rubs->items[i];
        bool heard = false;
        for (int kind = 0; kind < RUB_KINDS && world_has(stage->world, rub->body); kind++) {
            SoundCue cue = rub->cues[kind];
            rub->gains[kind] = approach(rub->gains[kind], cue.gain, SWELL_LAG, STEP_SECONDS);
            if (fmaxf(cue.gain, rub->gains[kind]) > FAINTEST) {
                cue.gain = rub->gains[kind];
                cue.position = world_position(stage->world, rub->body);
                cue.velocity = world_velocity(stage->world, rub->body);
                cue.voice = i;
                cue_sound(cues, &cue);
                heard = true;
            }
        }
        if (!heard) {
            *rub = (Rub){0};
        }
    }
}
