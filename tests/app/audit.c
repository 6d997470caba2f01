#include "app/audit.h"

#include "app/wrap.h"
#include "core/words.h"
#include "scenes/table.h"
#include "stage/prop.h"

#define DEEP 0.02f       /* m inside another body, or its own radius if that is less */
#define LEAST_GAIN 0.5f  /* J/kg in one step: a body that is eased out of another rises a little */
#define SLACK_SPEED 3.0f /* m/s */

enum { STUCK_STEPS = STEPS_PER_SECOND / 2, LOST_STEPS = 3 * STEPS_PER_SECOND, SAMPLES = 2 };

/* A body that is followed until it is well again. */
typedef struct Suspect {
    BodyId body;
    int steps;
} Suspect;

static Audit audit;
static Suspect stuck, lost;
static BodyId sampled;
/* While a stage steps. Other threads step worlds too, as they build scenes. */
static _Thread_local const Stage *stepping;
static bool struck_loose;

static bool is_toy(const World *world, BodyId id) {
    return world_has(world, id) && world_info(world, id)->grabbable &&
           world_info(world, id)->joint_count == 0;
}

static void blame(const World *world, BodyId id, const char *fault) {
    const vec3s at = world_position(world, id);
    error_set(&audit.fault, "a %s at %.2f %.2f %.2f %s", world_info(world, id)->kind, at.x, at.y,
              at.z, fault);
}

static bool is_inside_another(const Stage *stage, BodyId id) {
    const BodyInfo *info = world_info(stage->world, id);
    const Nearest other =
        world_overlap(stage->world, &(Overlap){.body = id,
                                               .pose = world_pose(stage->world, id),
                                               .ignores = info->ignores | GROUP_TRIM});
    return -other.distance > fminf(DEEP, info->radius);
}

static bool is_astray(const Stage *stage, BodyId id) {
    const Placement *placement = prop_placement(stage, id);
    const vec3s at = world_position(stage->world, id);
    return (placement == NULL || !placement->roams) && !world_is_held(stage->world, id) &&
           !glms_vec3_eqv(at,
                          glms_vec3_minv(glms_vec3_maxv(at, stage->bounds[0]), stage->bounds[1]));
}

static void follow(const Stage *stage, Suspect *suspect, bool (*is_unwell)(const Stage *, BodyId),
                   int patience, const char *fault) {
    const World *world = stage->world;
    if (stage->steps > 1 && is_toy(world, suspect->body) && is_unwell(stage, suspect->body)) {
        if (++suspect->steps > patience) {
            blame(world, suspect->body, fault);
        }
    } else {
        *suspect = (Suspect){.body = sampled};
    }
}

/* ---- Energy ---- */

typedef struct Energy {
    float joules;
    float mass; /* of the heaviest that is awake */
    float top_speed;
    BodyId fastest;
    int toys;
    vec3s places; /* their sum, which jumps if one is brought home */
    bool driven;  /* a hand holds or touches something */
} Energy;

static Energy measure(const Stage *stage) {
    const World *world = stage->world;
    Energy energy = {0};
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        const BodyInfo *info = world_info(world, id);
        if (!info->grabbable) {
            continue;
        }
        /* With its spin, which friction can turn into speed. */
        const float speed = sqrtf(2.0f * world_kinetic_energy(world, id) / info->mass);
        energy.joules +=
            world_kinetic_energy(world, id) -
            info->mass * glms_vec3_dot(world_gravity(world), world_position(world, id));
        energy.mass = fmaxf(energy.mass, world_is_asleep(world, id) ? 0.0f : info->mass);
        energy.fastest = speed >= energy.top_speed ? id : energy.fastest;
        energy.top_speed = fmaxf(energy.top_speed, speed);
        energy.places = glms_vec3_add(energy.places, world_position(world, id));
        energy.driven |= world_is_held(world, id);
        energy.toys++;
    }
    for (int i = 0; i < HAND_COUNT * FORM_COUNT; i++) {
        energy.driven |= stage->hands[i / FORM_COUNT].forms[i % FORM_COUNT].touching_loose;
    }
    return energy;
}

/* A bat at most doubles its own speed. Returns whether a hand struck anything loose. */
static bool check_blows(const Stage *stage, float top_speed) {
    const World *world = stage->world;
    int count = 0;
    bool struck = false;
    const Impact *impacts = world_impacts(world, &count);
    for (const Impact *impact = impacts; impact < impacts + count; impact++) {
        const int side =
            int_max(hand_bodies_side(stage, impact->a), hand_bodies_side(stage, impact->b));
        const BodyId other = hand_bodies_side(stage, impact->a) < 0 ? impact->a : impact->b;
        audit.hand_blows += side >= 0;
        if (side < 0 || !world_has(world, other) || !world_info(world, other)->grabbable) {
            continue;
        }
        struck = true;
        audit.toy_blows++;
        const Hand *hand = &stage->input.hands[side];
        const float swing = glms_vec3_norm(hand->velocity) + 0.4f * glms_vec3_norm(hand->spin);
        if (!world_is_held(world, other) &&
            glms_vec3_norm(world_velocity(world, other)) > top_speed + 2.0f * swing + SLACK_SPEED) {
            blame(world, other, "flew off faster than a hand could send it");
        }
    }
    return struck;
}

/* Whether only hands and gravity drive its bodies. */
static bool is_passive(const Stage *stage) {
    for (int i = 0; i < scene_count; i++) {
        if (scene_table[i]->targets == stage->target_names) {
            return words_find((const char *const[]){"arcs", "ladder", NULL},
                              scene_table[i]->name) >= 0;
        }
    }
    return false;
}

WRAP(stage_step);
WRAP(world_step);

/* Blows are judged across the world's own step, since a scene may launch a ball just before it. */
void WRAPPER(world_step)(World *world, float seconds) {
    const bool audited = stepping != NULL && stepping->world == world;
    const float top_speed = audited ? measure(stepping).top_speed : 0.0f;
    REAL(world_step)(world, seconds);
    if (audited) {
        struck_loose = check_blows(stepping, top_speed);
    }
}

void WRAPPER(stage_step)(Stage *stage, const Person *person, Cues *cues) {
    const World *world = stage->world;
    const vec3s gravity = world_gravity(world);
    const Energy before = measure(stage);
    stepping = stage;
    struck_loose = false;
    REAL(stage_step)(stage, person, cues);
    stepping = NULL;
    const Energy after = measure(stage);

    const bool idle = !struck_loose && !before.driven && !after.driven;
    const bool same_world = before.toys == after.toys &&
                            glms_vec3_eqv(gravity, world_gravity(world)) &&
                            glms_vec3_distance(before.places, after.places) < 1.0f;
    if (is_passive(stage) && idle && same_world) {
        audit.balanced_steps++;
        if (after.joules - before.joules > LEAST_GAIN * fmaxf(after.mass, before.mass)) {
            blame(world, after.fastest, "has energy from nowhere");
        }
    }
    for (int i = 0; i < SAMPLES; i++) {
        do {
            sampled = world_next(world, world_has(world, sampled) ? sampled : 0);
        } while (sampled != 0 && !is_toy(world, sampled));
        follow(stage, &stuck, is_inside_another, SAMPLES * STUCK_STEPS, "is inside another body");
        follow(stage, &lost, is_astray, SAMPLES * LOST_STEPS, "is lost");
    }
}

Audit *audit_get(void) {
    return &audit;
}
