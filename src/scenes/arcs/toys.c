/* What the field and the arcs do to the things to try. */
#include <stdlib.h>

#include "scenes/arcs/arcs.h"

const Sound bulb_burst = {.seconds = 0.7f,
                          .reach = 2.5f,
                          .layers = {{WAVE_NOISE, 0.45f, 1400.0f, .decay = 0.012f},
                                     {WAVE_NOISE, 0.3f, 6200.0f, .resonance = 9.0f, .decay = 0.09f},
                                     {WAVE_CRACKLE, 0.25f, 60.0f, .delay = 0.08f, .decay = 0.16f},
                                     {WAVE_SINE, 0.08f, 4700.0f, .delay = 0.05f, .decay = 0.08f}}};
const Sound balloon_pop = {.seconds = 0.3f,
                           .reach = 3.0f,
                           .layers = {{WAVE_NOISE, 0.6f, 1100.0f, .decay = 0.014f},
                                      {WAVE_SINE, 0.35f, 260.0f, 70.0f, .decay = 0.03f}}};
const Sound wire_fizz = {.seconds = 0.8f,
                         .reach = 2.0f,
                         .layers = {{WAVE_NOISE, 0.4f, 5200.0f, 2200.0f, .decay = 0.16f},
                                    {WAVE_CRACKLE, 0.35f, 300.0f, .decay = 0.15f}}};

/* A tube starts to glow in the first field, and is at its brightest in the second, V/m. A field
 * across it counts for less than one along it. */
static const float TUBE_ONSET = 6e4f, TUBE_FULL = 4e5f;
static const float ACROSS_TUBE = 0.6f;
static const float TUBE_LAG = 0.06f;
/* The charge on a channel, for each volt and each metre; and on the coil as it sings, V m. */
static const float CHANNEL_CHARGE = 0.3f;
static const float COIL_CHARGE = 9e5f;
static const vec3s TUBE_COLOR = {{1.3f, 2.3f, 2.0f}};

static const float BULB_LAG = 0.12f;
static const float BULB_LIFE = 1.5f; /* s of arc */
static const vec3s BULB_COLOR = {{4.0f, 2.3f, 0.9f}};

static const float BALLOON_LIFE = 0.12f; /* s from its first spark */

static const float ROOM_KELVIN = 293.0f, MELTING_KELVIN = 1800.0f, GLOWING_KELVIN = 750.0f;
static const float WIRE_HEATING = 1650.0f; /* K/s */
static const float WIRE_COOLING = 0.45f;   /* 1/s */

enum { WIRE_PIECES = 12 };

/* ---- The field ---- */

bool cage_holds(vec3s point) {
    const vec3s local = glms_vec3_sub(point, CAGE_FOOT);
    const vec3s axis = V3(0.0f, fminf(local.y, CAGE_WALL), 0.0f);
    return local.y > 0.0f && glms_vec3_distance(local, axis) < CAGE_RADIUS - 0.01f;
}

vec3s arcs_field(const Arcs *arcs, vec3s point) {
    if (cage_holds(point)) {
        return VEC3_ZERO;
    }
    const float volts = 1000.0f * arcs->kilovolts;
    PointCharge charges[2 + MAX_CHANNELS] = {
        {EMITTER_CENTRE, volts * EMITTER_RADIUS},
        {HALL_COIL_TOP, arcs->coil.singing ? COIL_CHARGE : 0.0f}};
    int count = 2;
    for (const Channel *channel = arcs->channels; channel < arcs->channels + MAX_CHANNELS;
         channel++) {
        if (channel_is_live(channel) && channel->from.kind != TERMINAL_AIR) {
            const float share = channel->from.kind == TERMINAL_WAND ? WAND_SHARE : 1.0f;
            const float length = terminal_gap(&channel->from, &channel->to);
            charges[count++] =
                (PointCharge){glms_vec3_center(channel->from.point, channel->to.point),
                              CHANNEL_CHARGE * share * volts * length};
        }
    }
    return field_of_charges(charges, count, point);
}

/* ---- Steps ---- */

static bool is_struck(const Arcs *arcs, BodyId body) {
    return body != 0 && channels_touch(arcs, &(Terminal){.body = body});
}

static void shake_holder(const Arcs *arcs, BodyId body, float strength, Cues *cues) {
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        if (arcs->stage->input.grabs[hand].held == body) {
            cue_haptic(cues, hand, strength, 0.02f + 0.1f * strength);
        }
    }
}

static void step_tube(Arcs *arcs, FluorescentTube *tube, Cues *cues) {
    const Pose pose = world_pose(arcs->stage->world, tube->body);
    const vec3s field = arcs_field(arcs, pose.position);
    const float along = glms_vec3_dot(field, glms_quat_rotatev(pose.orientation, VEC3_RIGHT));
    const float felt = glm_lerp(fabsf(along), glms_vec3_norm(field), ACROSS_TUBE);
    const float glow = is_struck(arcs, tube->body)
                           ? 1.0f
                           : sqrtf(glm_clamp_zo((felt - TUBE_ONSET) / (TUBE_FULL - TUBE_ONSET)));
    tube->glow = approach(tube->glow, glow, TUBE_LAG, STEP_SECONDS);
    tube->glow = tube->glow < 1e-3f ? 0.0f : tube->glow;
    if (tube->glow > 0.0f) {
        shake_holder(arcs, tube->body, 0.15f * tube->glow, cues);
    }
}

/* Takes a thing away, and leaves `remains` at `offset` in its frame. */
static void shatter(Arcs *arcs, BodyId *body, Prop *remains, vec3s offset, Cues *cues) {
    World *world = arcs->stage->world;
    const Pose pose = pose_compose(world_pose(world, *body), pose_at(offset));
    const Placement was = *prop_placement(arcs->stage, *body);
    const vec3s velocity = world_velocity(world, *body);
    shake_holder(arcs, *body, 1.0f, cues);
    remains->body.tag = world_info(world, *body)->tag;
    body_discard(world, body);
    const BodyId left = prop_place(remains, pose);
    if (left != 0) {
        world_set_motion(world, left, velocity, VEC3_ZERO);
        prop_placement(arcs->stage, left)->look.tint = was.look.tint;
        prop_placement(arcs->stage, left)->home = was.home;
    }
}

static void step_bulb(Arcs *arcs, LightBulb *bulb, Cues *cues) {
    const bool struck = is_struck(arcs, bulb->body);
    bulb->strain += struck ? STEP_SECONDS / BULB_LIFE : 0.0f;
    bulb->heat = approach(bulb->heat, struck ? 0.6f + bulb->strain : 0.0f,
                          struck ? BULB_LAG : 3.0f * BULB_LAG, STEP_SECONDS);
    if (bulb->body != 0 && bulb->strain >= 1.0f) {
        const vec3s glass = pose_point(world_pose(arcs->stage->world, bulb->body), BULB_GLASS);
        sparks_emit(&arcs->sparks,
                    &(SparkBurst){glass, VEC3_UP, 3.0f, 50, 1.6f, 0.0015f, V3(5.0f, 5.5f, 6.0f)},
                    &arcs->random);
        sparks_emit(&arcs->sparks, &(SparkBurst){glass, VEC3_UP, 1.5f, 16, 1.2f}, &arcs->random);
        cue_at(cues, &bulb_burst, glass, 0.9f, 1.0f);
        shatter(arcs, &bulb->body, arcs->toys.bulb_stump, V3(0.0f, -0.045f, 0.0f), cues);
        arcs->toys.bulbs_burst++;
    }
}

static void step_balloon(Arcs *arcs, FoilBalloon *foil, Cues *cues) {
    BodyId *balloon = &foil->body;
    foil->burning += foil->burning > 0.0f || is_struck(arcs, *balloon) ? STEP_SECONDS : 0.0f;
    if (*balloon != 0 && foil->burning > BALLOON_LIFE) {
        const vec3s centre = world_position(arcs->stage->world, *balloon);
        const vec3s color = glms_vec3_scale(prop_placement(arcs->stage, *balloon)->look.tint, 2.0f);
        sparks_emit(&arcs->sparks, &(SparkBurst){centre, VEC3_UP, 3.0f, 40, 0.7f, 0.004f, color},
                    &arcs->random);
        cue_at(cues, &balloon_pop, centre, 1.0f, random_range(&arcs->random, 0.9f, 1.15f));
        shatter(arcs, balloon, arcs->toys.rag, VEC3_ZERO, cues);
        arcs->toys.balloons_popped++;
    }
}

static void step_wire(Arcs *arcs, Cues *cues) {
    FieldToys *toys = &arcs->toys;
    const float warmth = fmaxf(toys->wire_kelvin - ROOM_KELVIN, 0.0f);
    const float rate = (is_struck(arcs, toys->wire) ? WIRE_HEATING : 0.0f) - WIRE_COOLING * warmth;
    toys->wire_kelvin = ROOM_KELVIN + warmth + rate * STEP_SECONDS;
    if (toys->wire == 0) {
        toys->melted_for += STEP_SECONDS;
    } else if (toys->wire_kelvin >= MELTING_KELVIN) {
        sparks_emit(&arcs->sparks, &(SparkBurst){WIRE_MIDDLE, VEC3_UP, 1.6f, 45, 2.2f, 0.002f},
                    &arcs->random);
        cue_at(cues, &wire_fizz, WIRE_MIDDLE, 0.8f, 1.0f);
        body_discard(arcs->stage->world, &toys->wire);
    }
}

void toys_step(Arcs *arcs, Cues *cues) {
    FieldToys *toys = &arcs->toys;
    for (int i = 0; i < TUBE_COUNT; i++) {
        step_tube(arcs, &toys->tubes[i], cues);
    }
    toys->brightest_tube = fmaxf(toys->brightest_tube, toys->tubes[0].glow);
    toys->brightest_caged = fmaxf(toys->brightest_caged, toys->tubes[1].glow);
    for (int i = 0; i < BULB_COUNT; i++) {
        step_bulb(arcs, &toys->bulbs[i], cues);
    }
    for (int i = 0; i < BALLOON_COUNT; i++) {
        step_balloon(arcs, &toys->balloons[i], cues);
    }
    step_wire(arcs, cues);
}

/* ---- Pictures ---- */

/* Lights are dear, so only the toy that looks brightest from the head gets one. */
static void offer_light(Light *best, Light light, vec3s head) {
    if (glms_vec3_max(light.color) * glms_vec3_distance2(best->from, head) >
        glms_vec3_max(best->color) * glms_vec3_distance2(light.from, head)) {
        *best = light;
    }
}

static void draw_tube(const Arcs *arcs, const FluorescentTube *tube, const Moment *moment,
                      Light *light, DrawList *list) {
    const Pose pose = stage_pose(arcs->stage, tube->body, moment);
    const vec3s from = pose_point(pose, V3(-TUBE_HALF, 0.0f, 0.0f));
    const vec3s to = pose_point(pose, V3(TUBE_HALF, 0.0f, 0.0f));
    const vec3s color = glms_vec3_scale(TUBE_COLOR, tube->glow);
    draw_mesh_between(
        list,
        &(Instance){MESH_CYLINDER, .tint = glms_vec3_fill(0.7f), .glow = color, .no_shadow = true},
        from, to, 1.06f * TUBE_RADIUS);
    draw_line(list, &(Ribbon){.color = glms_vec3_scale(color, 0.07f), .radius = 2.2f * TUBE_RADIUS},
              from, to);
    if (tube->glow > 0.3f) {
        offer_light(light,
                    (Light){from, glms_vec3_sub(to, from),
                            glms_vec3_scale(TUBE_COLOR, 0.1f * (tube->glow - 0.3f)), 0.05f},
                    list->head.position);
    }
}

static void draw_bulb(const Arcs *arcs, const LightBulb *bulb, const Moment *moment, Light *light,
                      DrawList *list) {
    const Pose pose = stage_pose(arcs->stage, bulb->body, moment);
    const float heat = bulb->heat;
    const vec3s color = glms_vec3_mul(BULB_COLOR, V3(heat, heat * sqrtf(heat), heat * heat));
    const vec3s glass = pose_point(pose, BULB_GLASS);
    draw_mesh(list, &(Instance){arcs->toys.bulb_glass, pose, .glow = color, .no_shadow = true});
    offer_light(light, (Light){glass, .color = glms_vec3_scale(color, 0.03f), .radius = 0.04f},
                list->head.position);
}

/* It is hottest in the middle. It sags as it grows, and its two stubs droop once it has parted. */
static void draw_wire(const FieldToys *toys, DrawList *list) {
    const float hot =
        glm_clamp_zo((toys->wire_kelvin - GLOWING_KELVIN) / (MELTING_KELVIN - GLOWING_KELVIN));
    const float droop = 1.0f - expf(-toys->melted_for / 0.25f);
    const float sag = toys->wire == 0 ? 0.025f : 0.002f + 0.023f * hot * hot;
    vec3s last = VEC3_ZERO;
    for (int i = 0; i <= WIRE_PIECES; i++) {
        const float x = 2.0f * (float)i / WIRE_PIECES - 1.0f, inward = 1.0f - fabsf(x);
        const float curl = 0.8f * droop * inward * inward;
        const vec3s point =
            glms_vec3_add(WIRE_MIDDLE, V3(WIRE_HALF * (x + copysignf(0.7f * curl, x)),
                                          -sag * (1.0f - x * x) - WIRE_HALF * curl, 0.0f));
        const bool gone = toys->wire == 0 && abs(2 * i - 1 - WIRE_PIECES) < 4;
        const float heat = hot * (0.55f + 0.45f * inward);
        const vec3s glow = V3(9.0f * heat, 4.5f * heat * heat, 1.6f * heat * heat * heat);
        if (i > 0 && !gone) {
            draw_mesh_between(list,
                              &(Instance){MESH_CYLINDER, .tint = hall_copper.color, .glow = glow},
                              last, point, 0.0018f);
        }
        if (i > 0 && !gone && hot > 0.0f) {
            draw_line(list, &(Ribbon){.color = glms_vec3_scale(glow, 0.08f), .radius = 0.006f},
                      last, point);
        }
        last = point;
    }
}

void toys_draw(const Arcs *arcs, const Moment *moment, DrawList *list) {
    const FieldToys *toys = &arcs->toys;
    Light light = {.from = EMITTER_CENTRE};
    for (int i = 0; i < TUBE_COUNT; i++) {
        if (toys->tubes[i].glow > 0.0f) {
            draw_tube(arcs, &toys->tubes[i], moment, &light, list);
        }
    }
    for (int i = 0; i < BULB_COUNT; i++) {
        if (toys->bulbs[i].body != 0 && toys->bulbs[i].heat > 0.02f) {
            draw_bulb(arcs, &toys->bulbs[i], moment, &light, list);
        }
    }
    draw_wire(toys, list);
    if (glms_vec3_max(light.color) > 0.0f) {
        draw_light(list, &light);
    }
}
