#include "player/glove.h"

#include "mesh/shapes.h"
#include "player/gesture.h"
#include "ui/paint.h"

#define TAPER 0.92f         /* of each phalanx */
#define PALM_SURFACE 0.015f /* m from the middle of the palm */
#define LONGEST_SNAP 0.11f
#define TIP_SHADE 0.3f      /* dark fingertips show where a pinch meets */
#define TOOL_CURL 0.8f      /* round a tool's grip */
#define REAL_HAND_GAP 0.08f /* m from the glove, at which a mark shows where the real hand is */

enum { PHALANGES = 3, CURL_STEPS = 12 };

/* A right hand in its palm's frame, in metres and radians. Each finger runs along the -z of its
 * root, and bends toward the root's -y. */
static const struct {
    vec3s root;
    float yaw, roll;
    float radius;
    float lengths[PHALANGES], open[PHALANGES], closed[PHALANGES];
} anatomy[FINGER_COUNT] = {
    {{{-0.024f, -0.008f, 0.032f}},
     0.75f,
     1.1f,
     0.0138f,
     {0.044f, 0.032f, 0.023f},
     {0.0f, 0.15f, 0.15f},
     {0.05f, 0.65f, 0.8f}},
    {{{-0.0295f, 0.0f, -0.04f}},
     0.09f,
     0.05f,
     0.0112f,
     {0.041f, 0.025f, 0.018f},
     {0.12f, 0.18f, 0.1f},
     {1.35f, 1.7f, 1.0f}},
    {{{-0.009f, 0.002f, -0.044f}},
     0.01f,
     0.0f,
     0.0114f,
     {0.045f, 0.028f, 0.019f},
     {0.16f, 0.24f, 0.12f},
     {1.42f, 1.7f, 1.0f}},
    {{{0.011f, 0.001f, -0.041f}},
     -0.07f,
     -0.06f,
     0.0108f,
     {0.042f, 0.026f, 0.018f},
     {0.2f, 0.28f, 0.14f},
     {1.48f, 1.7f, 1.0f}},
    {{{0.0295f, -0.002f, -0.034f}},
     -0.17f,
     -0.14f,
     0.0098f,
     {0.033f, 0.02f, 0.016f},
     {0.22f, 0.3f, 0.16f},
     {1.52f, 1.7f, 1.0f}},
};

/* They glow a little, so that hands can be found in the darkest scene. */
static const Material leather = {
    .color = {{0.36f, 0.4f, 0.48f}}, .roughness = 0.42f, .glow = 0.07f, .keeps_color = true};
static const Material padding = {
    .color = {{0.035f, 0.04f, 0.05f}}, .roughness = 0.5f, .glow = 0.3f, .keeps_color = true};
static const Material lamp = {.color = {{0.16f, 0.42f, 1.0f}}, .glow = 1.6f};

/* A flattened tube from the wrist to the knuckles, with a rounded end. */
static vec3s palm_surface(float u, float v, Material *material, const void *user) {
    (void)material, (void)user;
    const float angle = TAU * u, along = 0.5f - 0.5f * cosf(GLM_PIf * v);
    const float end = sqrtf(fmaxf(1.0f - powf(along, 14.0f), 0.0f));
    const float across = copysignf(powf(fabsf(cosf(angle)), 0.7f), cosf(angle));
    const float up = -copysignf(powf(fabsf(sinf(angle)), 0.85f), sinf(angle));
    const float width = glm_lerp(0.028f, 0.0425f, glm_smoothstep(0.0f, 0.6f, along));
    const float x = across * width * (0.8f + 0.2f * end) * fminf(4.0f * end, 1.0f);
    const float arch = 2.2f * x * x;
    return V3(x, up * glm_lerp(0.021f, 0.0135f, along) * end + 0.002f - arch * along,
              glm_lerp(0.06f, -0.052f + 2.5f * (x + 0.008f) * (x + 0.008f) * 2.0f, along));
}

static MeshId build_palm(MeshSet *meshes, float mirror) {
    static const vec2s cuff[] = {{{0.0f, 0.0f}},     {{0.0285f, 0.0f}},  {{0.0305f, 0.003f}},
                                 {{0.0305f, 0.02f}}, {{0.028f, 0.026f}}, {{0.018f, 0.031f}},
                                 {{0.0f, 0.033f}}};
    static const vec2s band[] = {
        {{0.03f, 0.0095f}}, {{0.0315f, 0.0105f}}, {{0.0315f, 0.0135f}}, {{0.03f, 0.0145f}}};
    MeshPen pen = mesh_begin(meshes);
    pen.scale.x = mirror;
    pen.material = leather;
    mesh_surface(&pen, 32, 24, palm_surface, NULL);
    pen.sides = 28;
    pen.scale = V3(mirror, 0.75f, 1.3f);
    mesh_sphere(&pen, V3(-0.02f, -0.012f, 0.017f), 0.021f); /* the ball of the thumb */
    mesh_sphere(&pen, V3(0.023f, -0.008f, 0.014f), 0.016f);

    pen.sides = 64; /* so that even the coarsest level of the cuff covers the wrist */
    pen.material = padding;
    pen.scale = V3(1.0f, 0.16f, 0.9f);
    pen.pose = (Pose){V3(0.0f, 0.0165f, 0.004f), glms_quatv(-0.07f, VEC3_RIGHT)};
    mesh_sphere(&pen, VEC3_ZERO, 0.03f);
    pen.scale = V3(1.0f, 0.76f, 1.0f);
    pen.pose = pose_at(V3(0.0f, 0.002f, 0.052f));
    mesh_lathe(&pen, VEC3_ZERO, V3(0.0f, 0.0f, 1.0f), cuff, COUNT(cuff));
    pen.material = lamp;
    mesh_lathe(&pen, VEC3_ZERO, V3(0.0f, 0.0f, 1.0f), band, COUNT(band));
    return mesh_end(&pen);
}

GloveMeshes glove_build(MeshSet *meshes) {
    GloveMeshes glove = {.palms = {[HAND_LEFT] = build_palm(meshes, -1.0f)}};
    glove.palms[HAND_RIGHT] = build_palm(meshes, 1.0f);
    MeshPen pen = mesh_begin(meshes);
    pen.sides = 32;
    pen.material = leather;
    pen.material.keeps_color = false;
    mesh_lathe(&pen, VEC3_ZERO, VEC3_AHEAD, (const vec2s[]){V2(1.0f, 0.0f), V2(TAPER, 1.0f)}, 2);
    glove.phalanx = mesh_end(&pen);
    mesh_sphere(&pen, VEC3_ZERO, 1.0f);
    glove.knuckle = mesh_end(&pen);
    return glove;
}

void glove_curls(const Hand *hand, float curls[FINGER_COUNT]) {
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        const bool bent = hand->grip || (finger == FINGER_INDEX && hand->fire);
        curls[finger] = hand->fingers.posed ? hand->fingers.curls[finger] : bent ? 1.0f : 0.0f;
    }
}

/* ---- The skeleton ---- */

/* What the fingers close on, and how to get there from where it is drawn. */
typedef struct Grasp {
    const World *world;
    BodyId body;
    Pose to_world;
} Grasp;

static Nearest nearest_surface(const Grasp *grasp, vec3s point) {
    return world_nearest(grasp->world, &(Proximity){.point = pose_point(grasp->to_world, point),
                                                    .reach = 1.0f,
                                                    .only = grasp->body});
}

static float clearance(const Grasp *grasp, vec3s point) {
    return nearest_surface(grasp, point).distance;
}

/* Each joint in turn bends until its phalanx meets the thing, or as far as `curl` says. */
static void pose_finger(Pose palm, int side, int finger, float curl, const Grasp *grasp,
                        vec3s points[PHALANGES + 1]) {
    const float mirror = side == HAND_RIGHT ? 1.0f : -1.0f;
    /* A thumb also swings in under the palm. */
    const float swing = finger == FINGER_THUMB ? curl : 0.0f;
    const vec3s root = anatomy[finger].root;
    const versors turn =
        glms_quat_mul(quat_yaw_pitch(mirror * (anatomy[finger].yaw * (1.0f - 0.55f * curl)),
                                     finger == FINGER_THUMB ? -0.3f - 0.35f * swing : 0.0f),
                      glms_quatv(-mirror * anatomy[finger].roll, VEC3_AHEAD));
    Pose joint = pose_compose(palm, (Pose){V3(mirror * root.x, root.y, root.z), turn});
    points[0] = joint.position;
    for (int k = 0; k < PHALANGES; k++) {
        const vec3s bone = V3(0.0f, 0.0f, -anatomy[finger].lengths[k]);
        Pose bent = joint;
        for (int step = grasp->body != 0 ? 0 : CURL_STEPS; step <= CURL_STEPS; step++) {
            const float angle = glm_lerp(anatomy[finger].open[k], anatomy[finger].closed[k],
                                         curl * (float)step / CURL_STEPS);
            bent.orientation = glms_quat_mul(joint.orientation, glms_quatv(-angle, VEC3_RIGHT));
            if (grasp->body != 0 &&
                fminf(clearance(grasp, pose_point(bent, bone)),
                      clearance(grasp, pose_point(bent, glms_vec3_scale(bone, 0.5f)))) <
                    anatomy[finger].radius) {
                break;
            }
        }
        joint = (Pose){pose_point(bent, bone), bent.orientation};
        points[k + 1] = joint.position;
    }
}

/* A real hand may be inside what it took, or short of it. The glove lies on its surface. */
static Pose lay_on(Pose palm, const Grasp *grasp) {
    const Nearest near = nearest_surface(grasp, palm.position);
    if (near.distance > PALM_SURFACE && near.distance < LONGEST_SNAP) {
        palm.position = glms_vec3_lerp(pose_local_point(grasp->to_world, near.point), palm.position,
                                       PALM_SURFACE / near.distance);
    }
    const vec3s back = glms_quat_rotatev(palm.orientation, VEC3_UP);
    for (int i = 0; i < CURL_STEPS; i++) {
        const float depth = PALM_SURFACE - clearance(grasp, palm.position);
        palm.position = vec3_along(palm.position, back, glm_clamp(depth, 0.0f, 0.03f));
    }
    return palm;
}

static void draw_finger(const GloveMeshes *meshes, int finger, const vec3s points[PHALANGES + 1],
                        DrawList *list) {
    float radius = anatomy[finger].radius;
    /* Nothing shades the creases of a fist, so its fingers differ a little instead. */
    const float shade = finger % 2 == 0 ? 1.0f : 0.8f;
    for (int k = 0; k <= PHALANGES; k++) {
        draw_mesh(list, &(Instance){.mesh = meshes->knuckle,
                                    .pose = pose_at(points[k]),
                                    .scale = glms_vec3_fill(radius),
                                    .tint = glms_vec3_fill(k == PHALANGES ? TIP_SHADE : shade)});
        if (k < PHALANGES) {
            draw_mesh_between(
                list,
                &(Instance){.mesh = meshes->phalanx,
                            .tint = glms_vec3_fill(k == PHALANGES - 1 ? TIP_SHADE : shade)},
                points[k], points[k + 1], radius);
        }
        radius *= TAPER;
    }
}

static void draw_glove(const GloveMeshes *meshes, const GloveLook *look, Pose palm, int side,
                       const Grasp *grasp, DrawList *list) {
    draw_mesh(list, &(Instance){.mesh = meshes->palms[side],
                                .pose = palm,
                                .tint = glms_vec3_fill(look->lit ? 1.0f : 0.5f)});
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        vec3s points[PHALANGES + 1];
        if (look->joints != NULL) {
            const int tip = JOINT_THUMB_TIP + FINGER_JOINTS * finger;
            const Pose move = pose_compose(palm, pose_inverse(look->joints[JOINT_PALM]));
            for (int k = 0; k <= PHALANGES; k++) {
                points[k] = pose_point(move, look->joints[tip - PHALANGES + k].position);
            }
        } else {
            pose_finger(palm, side, finger, look->curls[finger], grasp, points);
        }
        draw_finger(meshes, finger, points, list);
    }
}

void glove_draw_free(const GloveMeshes *meshes, const GloveLook *look, Pose palm, int side,
                     DrawList *list) {
    draw_glove(meshes, look, palm, side, &(Grasp){0}, list);
}

static void mark_real_hand(vec3s real, vec3s glove, DrawList *list) {
    const float behind = glms_vec3_distance(real, glove) / REAL_HAND_GAP;
    if (behind > 1.0f) {
        draw_panel(list, &(Panel){.pose = {real, list->head.orientation},
                                  .size = V2(0.03f, 0.03f),
                                  .corner = 0.015f,
                                  .border = 0.003f,
                                  .color = PAINT_ACCENT,
                                  .transparency = fmaxf(2.0f - behind, 0.3f),
                                  .on_top = true});
    }
}

void glove_draw(const GloveMeshes *meshes, const GloveLook *look, const Stage *stage, int side,
                const Moment *moment, DrawList *list) {
    const Grab *grab = &moment->input->grabs[side];
    Pose palm = hand_glove_pose(stage, side, moment);
    mark_real_hand(moment->input->hands[side].pose.position, palm.position, list);
    GloveLook posed = *look;
    Grasp grasp = {.world = stage->world};
    if (world_has(stage->world, grab->held) && !grab->afar) {
        grasp.body = grab->held;
        grasp.to_world = pose_compose(world_pose(stage->world, grab->held),
                                      pose_inverse(stage_pose(stage, grab->held, moment)));
        palm = lay_on(palm, &grasp);
        posed = (GloveLook){.curls = {1.0f, 1.0f, 1.0f, 1.0f, 1.0f}, .lit = true};
    } else if (hand_has_tool(stage, moment->input, side)) {
        const float trigger = glm_lerp(0.75f, 1.0f, look->curls[FINGER_INDEX]) * TOOL_CURL;
        posed = (GloveLook){.curls = {TOOL_CURL, trigger, TOOL_CURL, TOOL_CURL, TOOL_CURL},
                            .lit = look->lit};
    }
    draw_glove(meshes, &posed, palm, side, &grasp, list);
}
