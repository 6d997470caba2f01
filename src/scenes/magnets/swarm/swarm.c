/* The polarity model: two cylinder magnets fight over a swarm of cubes. Whatever has a polarity
 * floats, and the cubes stay over the table. */
#include "scenes/magnets/swarm/swarm.h"

#include "physics/magnets/magnet_pairs.h"

/* A cube acts on other cubes too, weakly and close by, which spreads the swarm. */
#define CUBE_STRENGTH 0.6f /* of a cylinder's */
#define CUBE_REACH 0.055f
#define CRUISE_RATE 3.0f /* 1/s */
#define TOUCHING_REACH (1.25f * CUBE_HALF)
#define AIM_SLACK 0.03f /* m by which a shot may miss */
#define SHOT_RANGE 20.0f

#define SUBSTEPS 4
/* The mean start of a substep, from that of its step. */
#define HALFWAY (0.5f * STEP_SECONDS * (SUBSTEPS - 1) / SUBSTEPS)

/* Works out each member's polarity and the force on it. Forces are held for a step, so they are
 * taken where the bodies will be halfway through it, or orbits would spiral outward. */
static void find_forces(Swarm *swarm) {
    const SettingGroup *settings = &swarm->stage->settings;
    const World *world = swarm->stage->world;
    const float strength = setting_float(settings, MAGNETS_STRENGTH);
    const float reach = setting_float(settings, MAGNETS_REACH);
    const float minimum = setting_float(settings, MAGNETS_MIN_CHARGE);
    for (int i = 0; i < swarm->count; i++) {
        const Member *member = &swarm->members[i];
        const bool strong = i < swarm->cylinder_count || swarm->pair;
        swarm->charged[i] =
            (Charged){.position = vec3_along(world_position(world, member->body),
                                             world_velocity(world, member->body), HALFWAY),
                      .polarity = polarity_of(member->charge, minimum),
                      .strength = strong ? strength : CUBE_STRENGTH * strength,
                      .reach = strong ? reach : CUBE_REACH};
    }
    polarity_forces(swarm->charged, swarm->count, swarm->forces);
}

/* Makes a member look as its charge says. */
static void show_charge(const Swarm *swarm, int index) {
    const Member *member = &swarm->members[index];
    const int polarity = swarm->charged[index].polarity;
    Instance *look = &prop_placement(swarm->stage, member->body)->look;
    look->mesh =
        (index < swarm->cylinder_count ? swarm->cylinders : swarm->cubes)[polarity + 1]->look.mesh;
    look->glow = glms_vec3_scale(swarm_shine(polarity), 0.1f * member->flash / ZAP_SECONDS);
}

/* The member that a ray passes closest to. A cylinder wins over the cubes that cross before it. */
static int pointed_at(const Swarm *swarm, Ray ray) {
    int best = -1;
    float least = AIM_SLACK;
    for (int i = 0; i < swarm->count; i++) {
        if (i == swarm->cylinder_count && best >= 0) {
            break;
        }
        const vec3s position = world_position(swarm->stage->world, swarm->members[i].body);
        const vec3s passing = segment_nearest(ray.origin, ray_point(ray, SHOT_RANGE), position);
        const float miss = glms_vec3_distance(passing, position) -
                           (i < swarm->cylinder_count ? CYLINDER_RADIUS : CUBE_HALF);
        if (miss < least) {
            least = miss;
            best = i;
        }
    }
    return best;
}

static void use_hand(Swarm *swarm, int hand, const Input *input, Cues *cues) {
    World *world = swarm->stage->world;
    const BodyId body = input->grabs[hand].held;
    const int tag = body != 0 ? world_info(world, body)->tag : 0;
    const int held = swarm->members[tag].body == body ? tag : -1;
    const int aimed = held >= 0 || !input->hands[hand].present
                          ? held
                          : pointed_at(swarm, ray_of(input->hands[hand].aim));
    swarm->aimed[hand] = aimed;
    if (held >= 0 && swarm->charged[held].strength > 0.0f) {
        const float pulls = glms_vec3_norm(swarm->forces[held]) / swarm->charged[held].strength;
        cue_haptic(cues, hand, fminf(0.15f * sqrtf(pulls), 0.7f), 3.0f * STEP_SECONDS);
    }
    if (aimed >= 0 && (aimed < swarm->cylinder_count || input->fired[hand])) {
        swarm->shown = aimed;
    }
    if (aimed < 0 || !input->fired[hand]) {
        return;
    }
    Member *member = &swarm->members[aimed];
    member->charge = polarity_next_charge(
        member->charge, setting_float(&swarm->stage->settings, MAGNETS_CHARGE_STEP));
    member->flash = ZAP_SECONDS;
    swarm->zapped[hand] = aimed;
    swarm->charge_changes++;
    world_wake(world, member->body);
    cue_at(cues, &charge_zap, world_position(world, member->body), 0.8f,
           exp2f(0.6f * member->charge));
    cue_haptic(cues, hand, 0.6f, 0.05f);
}

/* The recipe's force, and for a charged cube two more that are ours: one bears its weight, and one
 * along its path makes up for what collisions take, so that the swarm never settles. */
static vec3s whole_force(const Swarm *swarm, int index) {
    const World *world = swarm->stage->world;
    const Member *member = &swarm->members[index];
    if (swarm->charged[index].polarity == 0) {
        return swarm->forces[index];
    }
    const vec3s force = vec3_along(swarm->forces[index], world_gravity(world), -CUBE_MASS);
    const float cruise = member->pace * setting_float(&swarm->stage->settings, MAGNETS_CRUISE);
    const vec3s velocity = world_velocity(world, member->body);
    const vec3s wanted = glms_vec3_scale(vec3_direction(velocity, VEC3_UP), cruise);
    return cruise > 0.0f
               ? vec3_along(force, glms_vec3_sub(wanted, velocity), CUBE_MASS * CRUISE_RATE)
               : force;
}

static void prepare(void *state, const Input *input, Cues *cues) {
    Swarm *swarm = state;
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        use_hand(swarm, hand, input, cues);
    }
    find_forces(swarm);
    /* The cylinders stay where they are put: the cubes between them would draw them together. */
    for (int i = swarm->cylinder_count; i < swarm->count; i++) {
        world_push(swarm->stage->world, swarm->members[i].body, whole_force(swarm, i), VEC3_ZERO);
    }
}

/* A script can put a cube beyond the fence, which would then drag it back through anything. */
static void keep_over_table(const Stage *stage, BodyId cube) {
    const vec3s low = ON_TABLE(-TABLE_HALF_WIDTH, 0.0f, -TABLE_HALF_DEPTH);
    const vec3s high = ON_TABLE(TABLE_HALF_WIDTH, SWARM_CEILING, TABLE_HALF_DEPTH);
    const Pose pose = world_pose(stage->world, cube);
    const vec3s kept = glms_vec3_minv(glms_vec3_maxv(pose.position, low), high);
    if (glms_vec3_distance(pose.position, kept) > CUBE_HALF) {
        const vec3s middle = glms_vec3_center(low, high);
        prop_put(stage, cube, (Pose){glms_vec3_lerp(middle, kept, 0.8f), pose.orientation});
    }
}

static void step(void *state, const Input *input, Cues *cues) {
    (void)input;
    Swarm *swarm = state;
    const Stage *stage = swarm->stage;
    for (int i = 0; i < swarm->count; i++) {
        Member *member = &swarm->members[i];
        if (i >= swarm->cylinder_count) {
            keep_over_table(stage, member->body);
        }
        const vec3s position = world_position(stage->world, member->body);
        member->flash = fmaxf(member->flash - STEP_SECONDS, 0.0f);
        show_charge(swarm, i);
        if (stage->steps % TRAIL_STRIDE == 0) {
            member->trail[stage->steps / TRAIL_STRIDE % TRAIL_POINTS] = position;
        }
        if (i < swarm->cylinder_count && swarm->charged[i].polarity != 0) {
            cue_sound(cues, &(SoundCue){.sound = &swarm_drone,
                                        .position = position,
                                        .gain = 0.35f,
                                        .pitch = swarm->charged[i].polarity > 0 ? 1.0f : 0.75f,
                                        .voice = i});
        }
    }
    meter_follow(&swarm->meter, 0.5f + 0.5f * swarm->members[swarm->shown].charge);
}

int swarm_count_drawn(const Swarm *swarm, int cylinder) {
    int drawn = 0;
    for (int i = swarm->cylinder_count; i < swarm->count; i++) {
        const Charged *cube = &swarm->charged[i];
        const Charged *magnet = &swarm->charged[cylinder];
        drawn += cube->polarity * magnet->polarity < 0 &&
                 glms_vec3_distance(cube->position, magnet->position) <= magnet->reach;
    }
    return drawn;
}

/* Of cubes that touch, taking each as a ball. Only positions matter to the grouping. */
static int largest_cluster(const Swarm *swarm) {
    Dipoles cubes = {.count = swarm->count - swarm->cylinder_count};
    DipoleSplit split;
    float reaches[MAX_DIPOLES] = {0};
    int groups[MAX_DIPOLES];
    int sizes[MAX_DIPOLES] = {0};
    for (int i = 0; i < cubes.count; i++) {
        const BodyId body = swarm->members[swarm->cylinder_count + i].body;
        block_set(cubes.positions, i, world_position(swarm->stage->world, body));
        reaches[i] = TOUCHING_REACH;
    }
    dipoles_split(&cubes, reaches, &split);
    dipoles_group(&cubes, &split, groups);
    int largest = 0;
    for (int i = 0; i < cubes.count; i++) {
        largest = int_max(largest, ++sizes[groups[i]]);
    }
    return largest;
}

static void report(const void *state, Results *results) {
    const Swarm *swarm = state;
    results_add(results, "largest_cluster", largest_cluster(swarm));
    results_add(results, "charge_changes", swarm->charge_changes);
    results_add(results, "left_cubes", swarm_count_drawn(swarm, 0));
    results_add(results, "right_cubes", swarm_count_drawn(swarm, 1));
}

static void digest(const void *state, Digest *sum) {
    const Swarm *swarm = state;
    for (int i = 0; i < swarm->count; i++) {
        digest_float(sum, swarm->members[i].charge);
    }
}

static const char *check(const void *state) {
    const Swarm *swarm = state;
    if (swarm->charge_changes == 0) {
        return "no charge was changed";
    }
    return swarm->pair || swarm_count_drawn(swarm, 0) + swarm_count_drawn(swarm, 1) > 0
               ? NULL
               : "no cube is in orbit";
}

void swarm_create(Stage *stage) {
    Swarm *swarm = ARENA_NEW(stage->arena, Swarm);
    swarm->stage = stage;
    swarm->pair = setting_int(&stage->settings, MAGNETS_LAYOUT) == LAYOUT_PAIR;
    swarm->cylinder_count = swarm->pair ? 0 : CYLINDERS;
    swarm->meter = (Meter){.title = "CHARGE", .marks = {"-1", "", "0", "", "+1"}, .needle = 1.0f};
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        swarm->aimed[hand] = swarm->zapped[hand] = -1;
    }
    stage_remake_world(stage, (WorldDef){.max_bodies = setting_int(&stage->settings, MAGNETS_COUNT),
                                         .substeps = SUBSTEPS});
    stage->knocks[SUBSTANCE_CUBE] = &cube_tick;
    world_set_pair(stage->world, SUBSTANCE_CUBE, SUBSTANCE_METAL, (Surface){.restitution = 0.9f});
    swarm_furnish(swarm);
    find_forces(swarm);
    for (int i = 0; i < swarm->count; i++) {
        show_charge(swarm, i);
    }
    stage_attach(stage,
                 &(Hooks){.prepare = prepare,
                          .step = step,
                          .draw = swarm_draw,
                          .overlay = swarm_overlay,
                          .report = report,
                          .digest = digest,
                          .check = check},
                 swarm);
}
