#include "stage/knocks.h"

#include "stage/timbres.h"

/* A loose body, and a part of a fixed one, of these radii sound a knock at its own pitch. */
#define KNOCK_RADIUS 0.06f
#define FIXED_RADIUS 0.3f
#define FIXED_GAIN 0.6f
#define HEAVY_MASS 1.0f     /* kg; it takes this to sound a fixed thing fully */
#define MUFFLED_GAIN 0.3f   /* of a hard thing that meets a soft one */
#define SLOWEST_SHARE 0.02f /* of Stage.loud_speed */
/* An impact of this speed gives the hand its strongest jolt. */
#define JOLT_SPEED 2.5f
#define JOLT_SECONDS 0.03f

/* A pile makes more impacts than the ear can tell apart. Two bodies that chatter would buzz, so
 * they are heard again only after a rest, or if the blow is much harder. */
enum { KNOCKS_PER_STEP = 3, CHATTER_STEPS = 8, REMEMBERED = KNOCKS_PER_STEP * CHATTER_STEPS };
#define HARDER 2.0f
#define CROWD 2.0f

struct Knocks {
    struct {
        BodyId a, b;
        int64_t step;
        float speed;
    } items[REMEMBERED];
    int next;
};

Knocks *knocks_create(Arena *arena) {
    return ARENA_NEW(arena, Knocks);
}

/* Remembers the impact, if it is to be heard. */
static bool is_news(Knocks *knocks, const Impact *impact, int64_t step) {
    const BodyId a = int_min(impact->a, impact->b), b = int_max(impact->a, impact->b);
    for (int i = 0; i < REMEMBERED; i++) {
        if (knocks->items[i].a == a && knocks->items[i].b == b &&
            step - knocks->items[i].step < CHATTER_STEPS &&
            impact->speed < HARDER * knocks->items[i].speed) {
            return false;
        }
    }
    knocks->next = (knocks->next + 1) % REMEMBERED;
    knocks->items[knocks->next].a = a;
    knocks->items[knocks->next].b = b;
    knocks->items[knocks->next].step = step;
    knocks->items[knocks->next].speed = impact->speed;
    return true;
}

/* A crowd of knocks is turned down, so that it is about as loud as CROWD of them. */
static float crowd_gain(const Knocks *knocks, int64_t step) {
    int count = 0;
    for (int i = 0; i < REMEMBERED; i++) {
        count += knocks->items[i].a != 0 && step - knocks->items[i].step < CHATTER_STEPS;
    }
    return sqrtf(CROWD / fmaxf((float)count, CROWD));
}

/* The gain and pitch that come of a body's size. A fixed one answers to the mass that strikes it.
 */
static SoundCue by_size(const World *world, BodyId id, int part, float striking_mass) {
    const BodyInfo *info = world_info(world, id);
    if (info->type == BODY_DYNAMIC) {
        const float pitch = glm_clamp(sqrtf(KNOCK_RADIUS / info->radius), 0.5f, 2.5f);
        return (SoundCue){.gain = fminf(1.0f / sqrtf(pitch), 1.0f), .pitch = pitch};
    }
    const Shape *shape = &world_parts(world, id)[part];
    const float radius = glms_vec3_norm(shape->half_size) + shape->radius;
    return (SoundCue){.gain = FIXED_GAIN * fminf(cbrtf(striking_mass / HEAVY_MASS), 1.0f),
                      .pitch = glm_clamp(sqrtf(FIXED_RADIUS / radius), 0.55f, 1.3f)};
}

static void cue_knock(const Stage *stage, const Impact *impact, Cues *cues) {
    const BodyId bodies[] = {impact->a, impact->b};
    const int parts[] = {impact->part_a, impact->part_b};
    const SurfaceSounds both[] = {timbre_sounds(stage, impact->a, impact->part_a),
                                  timbre_sounds(stage, impact->b, impact->part_b)};
    const BodyInfo *striker = world_info(stage->world, impact->a);
    if (both[0].knock == NULL) {
        return;
    }
    const float force = powf(fminf(impact->speed / stage->loud_speed, 1.0f), 0.75f) *
                        crowd_gain(stage->recent_knocks, stage->steps);
    /* By Hertz's theory, the time of contact falls as the fifth root of the speed. */
    const float brightness =
        fminf(both[0].brightness, both[1].brightness) * powf(impact->speed, 0.2f);
    const bool twins = both[0].knock == both[1].knock &&
                       striker->radius == world_info(stage->world, impact->b)->radius;
    for (int i = 0; i < (twins || both[1].knock == NULL ? 1 : 2); i++) {
        /* A soft thing has no note of its own, so the one that strikes it sets the thud. */
        const int sized = both[i].muffles && !both[0].muffles ? 0 : i;
        SoundCue cue = by_size(stage->world, bodies[sized], parts[sized], striker->mass);
        cue.sound = both[i].knock;
        cue.position = impact->point;
        cue.gain *= force * (both[1 - i].muffles && !both[i].muffles ? MUFFLED_GAIN : 1.0f);
        cue.brightness = brightness;
        cue_sound(cues, &cue);
    }
}

void knocks_cue(const Stage *stage, Cues *cues) {
    int count = 0;
    const Impact *impacts = world_impacts(stage->world, &count);
    for (const Impact *impact = impacts; impact < impacts + count; impact++) {
        int faster = 0;
        for (const Impact *other = impacts; other < impacts + count && faster < KNOCKS_PER_STEP;
             other++) {
            faster +=
                other->speed > impact->speed || (other->speed == impact->speed && other < impact);
        }
        if (faster < KNOCKS_PER_STEP && impact->speed >= SLOWEST_SHARE * stage->loud_speed &&
            is_news(stage->recent_knocks, impact, stage->steps)) {
            cue_knock(stage, impact, cues);
        }
        for (int hand = 0; hand < HAND_COUNT; hand++) {
            if (stage->held[hand] == impact->a || stage->held[hand] == impact->b ||
                hand_bodies_side(stage, impact->a) == hand ||
                hand_bodies_side(stage, impact->b) == hand) {
                cue_haptic(cues, hand, sqrtf(impact->speed / JOLT_SPEED), JOLT_SECONDS);
            }
        }
    }
}
