/* Metal across the rods takes all the current, and leaves no voltage for an arc. */
#include "scenes/ladder/ladder.h"

enum { ROD_SAMPLES = 96 };

#define BAR_RADIUS 0.006f
#define GRIP_RADIUS 0.014f
#define CONTACT 0.016f /* m from a rod's axis: what is solid of it, and a spark's leap more */
#define CHATTER 0.12f  /* s; a contact that is broken for less is still the same one */

const Sound shorting_growl = {.seconds = 1.0f,
                              .loops = true,
                              .reach = 1.5f,
                              .layers = {{WAVE_SAW, 0.4f, 100.0f, .brightness = 450.0f}}};
const Sound shorting_spit = {.seconds = 0.35f,
                             .reach = 1.5f,
                             .layers = {{WAVE_NOISE, 0.6f, 2600.0f, .decay = 0.02f},
                                        {WAVE_CRACKLE, 0.4f, 500.0f, 90.0f, .decay = 0.1f}}};

void shorting_build(Ladder *ladder) {
    Prop *prop = prop_begin_loose(ladder->stage, "shorting-rod", 0.3f, (Surface){.rolling = 0.2f});
    prop->body.asleep = true;
    MeshPen pen = prop->pen;
    pen.material = hall_brass;
    mesh_capsule(&pen, V3(0.0f, -0.08f, 0.0f), V3(0.0f, 0.17f, 0.0f), BAR_RADIUS);
    mesh_sphere(&pen, V3(0.0f, 0.17f, 0.0f), GRIP_RADIUS);
    pen.material = hall_red;
    prop->handle = (Handle){.from = V3(0.0f, -0.17f, 0.0f), .to = V3(0.0f, -0.08f, 0.0f)};
    mesh_capsule(&pen, prop->handle.from, prop->handle.to, GRIP_RADIUS);
    prop_place(prop, (Pose){V3(0.5f, BENCH_TOP + GRIP_RADIUS, BENCH_Z + 0.325f),
                            quat_between(VEC3_UP, V3(-1.0f, 0.0f, 0.0f))});
}

/* Where a conducting part of the body touches a rod; no body if none does. A bent rod's solid is
 * the straight line to its tip. */
static Nearest contact_of(const Ladder *ladder, BodyId body, int rod) {
    const World *world = ladder->stage->world;
    const vec3s centre = world_position(world, body);
    const vec3s foot = rods_axis(&ladder->rods, rod, 0.0f),
                tip = rods_axis(&ladder->rods, rod, 1.0f);
    const float reach = world_info(world, body)->radius + CONTACT;
    if (glms_vec3_distance(segment_nearest(foot, tip, centre), centre) > reach) {
        return (Nearest){0};
    }
    for (int i = 0; i <= ROD_SAMPLES; i++) {
        const vec3s point = glms_vec3_lerp(foot, tip, (float)i / ROD_SAMPLES);
        if (glms_vec3_distance(point, centre) < reach) {
            const Nearest near =
                world_nearest(world, &(Proximity){.point = point, .reach = CONTACT, .only = body});
            if (near.body != 0 && prop_makeup(ladder->stage, body, near.part).conducts) {
                return near;
            }
        }
    }
    return (Nearest){0};
}

static void make_contact(Ladder *ladder, const Nearest contacts[ROD_COUNT], Cues *cues) {
    ladder->shorts++;
    cue_at(cues, &shorting_spit, contacts[ROD_LEFT].point, 0.8f, 1.0f);
    for (int rod = 0; rod < ROD_COUNT; rod++) {
        sparks_emit(&ladder->sparks,
                    &(SparkBurst){.position = contacts[rod].point,
                                  .speed = 1.8f,
                                  .count = 14,
                                  .life = 0.9f,
                                  .radius = 0.0006f,
                                  .floor = BENCH_TOP},
                    &ladder->random);
    }
}

void shorting_step(Ladder *ladder, const Input *input, float mains, Cues *cues) {
    const World *world = ladder->stage->world;
    const bool live = ladder->kilovolts > 0.0f, fresh = ladder->short_left == 0.0f;
    ladder->short_left = fmaxf(ladder->short_left - STEP_SECONDS, 0.0f);
    for (BodyId id = 0; live && (id = world_next(world, id)) != 0;) {
        if (!world_info(world, id)->grabbable || world_info(world, id)->joint_count > 0) {
            continue;
        }
        const Nearest contacts[] = {contact_of(ladder, id, ROD_LEFT),
                                    contact_of(ladder, id, ROD_RIGHT)};
        if (contacts[ROD_LEFT].body == 0 || contacts[ROD_RIGHT].body == 0) {
            continue;
        }
        if (fresh) {
            make_contact(ladder, contacts, cues);
        }
        ladder->short_left = CHATTER;
        for (int hand = 0; hand < HAND_COUNT; hand++) {
            if (input->grabs[hand].held == id) {
                cue_haptic(cues, hand, fresh ? 1.0f : 0.3f, fresh ? 0.1f : 0.03f);
            }
        }
        break;
    }
    if (ladder->short_left > 0.0f) {
        cue_at(cues, &shorting_growl, tank.centre, 0.4f + 0.3f * ladder->power, mains / 50.0f);
    }
}
