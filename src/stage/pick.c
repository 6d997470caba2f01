#include "stage/pick.h"

#include "stage/groups.h"

#define RAY_LENGTH 2000.0f
#define RAY_SLACK 0.035f /* radians by which a ray may miss: a held-out hand shakes this much */
/* With nothing on the ray, a palm reaches this far for the outlying parts of a large thing. */
#define LONG_REACH 0.25f
#define AIMING_RANGE 5.0f /* m: see GROUP_AIMED_AT */
#define SKIN 0.002f /* m: a line of sight ends this far short, clear of what its end rests on */

static bool in_sight(const World *world, vec3s from, const Nearest *thing, BodyId skip) {
    const Hit hit = world_cast(world, &(Cast){.from = from,
                                              .to = vec3_along(thing->point, thing->normal, SKIN),
                                              .ignores = GROUPS_UNSEEN,
                                              .skip = skip});
    return hit.body == 0 || hit.body == thing->body;
}

static Pick within_reach(const World *world, const Hand *hand, vec3s glove, float reach) {
    const vec3s palm = hand->pose.position;
    const Nearest near =
        world_nearest(world, &(Proximity){.point = palm, .reach = reach, .among = AMONG_GRABBABLE});
    if (near.body == 0 || hand_is_cursor(hand) ||
        glms_vec3_distance(palm, world_position(world, near.body)) >
            world_info(world, near.body)->radius + PALM_REACH) {
        return (Pick){0};
    }
    /* A palm that has sunk into a table's top still takes what lies on it. */
    const Nearest around =
        world_nearest(world, &(Proximity){.point = glove, .ignores = GROUPS_UNSEEN});
    if (near.distance > 0.0f && !in_sight(world, glove, &near, around.body)) {
        return (Pick){0};
    }
    return (Pick){.body = near.body, .point = near.point};
}

/* The surface of a body that is nearest to a ray, found by going to and fro between the two. */
static Nearest nearest_to_ray(const World *world, BodyId id, Ray ray, float *along) {
    Nearest near = {.point = world_position(world, id)};
    for (int i = 0; i < 3; i++) {
        *along = fmaxf(glms_vec3_dot(glms_vec3_sub(near.point, ray.origin), ray.direction), SKIN);
        near = world_nearest(
            world, &(Proximity){.point = ray_point(ray, *along), .reach = RAY_LENGTH, .only = id});
    }
    return near;
}

static Pick narrowly_missed(const World *world, Ray ray, BodyId held) {
    Pick best = {0};
    float least = RAY_SLACK;
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        const BodyInfo *info = world_info(world, id);
        if (!info->grabbable || id == held || (info->groups & GROUP_AIMED_AT)) {
            continue;
        }
        const vec3s toward = glms_vec3_sub(world_position(world, id), ray.origin);
        float along = glms_vec3_dot(toward, ray.direction);
        const float clear = info->radius + least * along;
        if (along <= 0.0f || glms_vec3_norm2(toward) - along * along > clear * clear) {
            continue;
        }
        const Nearest near = nearest_to_ray(world, id, ray, &along);
        const float miss = fmaxf(near.distance, 0.0f) / along;
        if (near.distance > 0.0f && miss < least && in_sight(world, ray.origin, &near, held)) {
            least = miss;
            best = (Pick){.body = id, .point = near.point, .on_ray = true};
        }
    }
    return best;
}

Pick pick_find(const World *world, const Hand *hand, vec3s glove, BodyId held) {
    Pick pick = within_reach(world, hand, glove, PALM_REACH);
    if (pick.body != 0) {
        return pick;
    }
    const Ray ray = ray_of(hand->aim);
    /* A long ray over terrain is dear, so it is followed only as far as something to take. */
    Cast cast = {.from = ray.origin,
                 .to = ray_point(ray, RAY_LENGTH),
                 .ignores = GROUPS_UNSEEN & ~GROUP_INSTRUMENT,
                 .among = AMONG_GRABBABLE,
                 .skip = held};
    Hit hit = world_cast(world, &cast);
    if (hit.body != 0) {
        cast.to = ray_point(ray, hit.fraction * RAY_LENGTH + SKIN);
        cast.among = AMONG_ALL;
        const BodyId first = world_cast(world, &cast).body;
        hit.body = first == 0 || first == hit.body ? hit.body : 0;
    }
    const bool aims = hit.body != 0 && (world_info(world, hit.body)->groups & GROUP_AIMED_AT) &&
                      hit.fraction * RAY_LENGTH > AIMING_RANGE;
    if (hit.body != 0 && !aims) {
        const bool close = glms_vec3_distance(hit.point, hand->pose.position) < 1.5f * PALM_REACH;
        return (Pick){
            .body = hit.body, .point = hit.point, .on_ray = !close || hand_is_cursor(hand)};
    }
    pick = narrowly_missed(world, ray, held);
    return pick.body != 0 ? pick : within_reach(world, hand, glove, LONG_REACH);
}
