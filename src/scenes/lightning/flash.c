#include "scenes/lightning/lightning.h"

#define FEEDER_STEP 17.0f /* m */
#define FEEDER_TILT 0.7f
#define FEEDER_PULL 0.12f
#define FEEDER_CLIMB 0.8f

enum { OLD_AGE = 3600 * STEPS_PER_SECOND };
enum { FEEDER_STROKES = 3 }; /* more would not fit among the shocks */

/* It wanders up and away from the hilltop, so the first thunder is always from what was seen. */
static void lay_feeder(Flash *flash, vec3s source, Random *random) {
    const vec3s away = vec3_direction(vec3_level(source), VEC3_AHEAD);
    const vec3s trend = glms_vec3_normalize(vec3_along(away, VEC3_UP, FEEDER_CLIMB));
    vec3s heading = trend;
    flash->feeder[0] = source;
    for (int i = 1; i < FEEDER_POINTS; i++) {
        const vec3s outward = glms_vec3_normalize(flash->feeder[i - 1]);
        heading = perturb(vec3_along(heading, trend, FEEDER_PULL), 0.0f, FEEDER_TILT, random);
        heading = vec3_along(heading, outward, fmaxf(0.1f - glms_vec3_dot(heading, outward), 0.0f));
        heading = vec3_direction(heading, trend);
        flash->feeder[i] = vec3_along(flash->feeder[i - 1], heading, FEEDER_STEP);
    }
}

void flash_start(Flash *flash, Leader *leader, const LeaderDef *def, uint32_t seed) {
    flash->phase = FLASH_GROWING;
    flash->seed = seed;
    flash->steps = 0;
    leader_start(leader, def, seed);
    lay_feeder(flash, def->source, &leader->random);
}

void flash_show(Flash *flash, const Leader *leader) {
    bolt_trace(&flash->bolt, leader->nodes, leader->count, leader->front);
    flash->sites = leader->sites;
}

static void land(Flash *flash, Leader *leader, vec3s listener) {
    flash->phase = FLASH_LANDED;
    flash->growth_seconds = (float)flash->steps * STEP_SECONDS;
    flash->steps = 0;
    flash->struck = leader->def.bound ? flash->struck : leader->struck;
    flash->foot = leader->nodes[leader->front].position;
    flash->nearest = bolt_nearest(&flash->bolt, listener);
    flash->distance = glms_vec3_distance(flash->nearest, listener);
    flash->strokes = strokes_plan(&leader->random);
    flash->thunder = (ThunderModel){.listener = listener};
    thunder_model_add_bolt(&flash->thunder, &flash->bolt, &flash->strokes);
    Strokes first = flash->strokes;
    first.count = int_min(first.count, FEEDER_STROKES);
    thunder_model_add_strokes(&flash->thunder, flash->feeder, FEEDER_POINTS, &first);
}

int flash_growths(const Leader *leader) {
    return (int)ceilf(GROWTHS_PER_STEP * (1.0f - leader->def.spent));
}

bool flash_step(Flash *flash, Leader *leader, vec3s listener) {
    flash->steps = int_min(flash->steps + 1, OLD_AGE);
    if (flash->phase != FLASH_GROWING) {
        return false;
    }
    for (int i = 0; i < flash_growths(leader); i++) {
        leader_grow(leader);
    }
    flash_show(flash, leader);
    if (leader->landed) {
        land(flash, leader, listener);
    }
    return leader->landed;
}

float flash_age(const Flash *flash, float blend) {
    return fmaxf((float)flash->steps - 1.0f + blend, 0.0f) * STEP_SECONDS;
}

bool flash_is_first_heard(const Flash *flash) {
    return flash->phase == FLASH_LANDED &&
           flash->steps == (int)(flash->distance / SPEED_OF_SOUND * STEPS_PER_SECOND);
}
