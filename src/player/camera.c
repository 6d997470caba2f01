#include "player/camera.h"

#include "mesh/shapes.h"
#include "player/travel.h"
#include "ui/paint.h"

#define TURN_LAG 0.3f
#define MOST_BEHIND 0.6f /* radians by which the steadied view may trail the head */
#define STEEPEST_VIEW 1.3f

#define FIRST_PLACE V3(0.8f, -0.05f, -0.85f) /* from the head, beside the menu */
#define CHEST_DROP 0.2f                      /* m below the eyes: it starts by looking there */
#define RADIUS 0.13f
#define REACH 0.2f                      /* from the palm to its middle */
#define IN_HAND V3(0.0f, 0.12f, -0.05f) /* from the aim, once it is fetched */
#define FETCH_LAG 0.08f
#define STEADY_LAG 0.06f /* which takes out a hand's tremor */

#define LENS_FRONT (-0.125f)
#define FRAME_DISTANCE 0.22f /* of the outline of what it sees */

/* It follows the head in the room, so a snap turn is a cut and no pan. Its place is the head's own,
 * from which the wearer's picture keeps the flash rule. */
static void steady(MirrorCamera *camera, Pose head, Pose room, float seconds) {
    const Pose own = pose_compose(pose_inverse(room), head);
    const vec3s ahead = pose_ahead(own), up = glms_quat_rotatev(own.orientation, VEC3_UP);
    /* Of a head that looks straight down, the crown tells which way it faces. */
    const float yaw = vec3_yaw(vec3_along(ahead, up, -ahead.y * fabsf(ahead.y)));
    const float pitch = glm_clamp(yaw_and_pitch(ahead).y, -STEEPEST_VIEW, STEEPEST_VIEW);
    const float kept = camera->placed ? approach(1.0f, 0.0f, TURN_LAG, seconds) : 0.0f;
    const vec2s behind = V2(remainderf(camera->facing.x - yaw, TAU), camera->facing.y - pitch);
    camera->facing = glms_vec2_add(
        V2(yaw, pitch), glms_vec2_clamp(glms_vec2_scale(behind, kept), -MOST_BEHIND, MOST_BEHIND));
    camera->pose = pose_compose(
        room, (Pose){own.position, quat_yaw_pitch(camera->facing.x, camera->facing.y)});
}

static void place_first(MirrorCamera *camera, Pose head, const Stage *stage) {
    const Pose level = {head.position, quat_yaw_pitch(vec3_yaw(pose_ahead(head)), 0.0f)};
    const vec3s wanted = pose_point(level, FIRST_PLACE);
    const float share = fmaxf(cast_at_fixed(stage, head.position, wanted, RADIUS).fraction, 0.5f);
    camera->pose = pose_looking(glms_vec3_lerp(head.position, wanted, share),
                                vec3_along(head.position, VEC3_UP, -CHEST_DROP));
    camera->holder = 0;
}

static bool is_near(const MirrorCamera *camera, const Hand *hand) {
    return glms_vec3_distance(hand->pose.position, camera->pose.position) < REACH;
}

static bool would_take(const MirrorCamera *camera, const Hand *hand, const Grab *grab,
                       const Stage *stage) {
    if (!hand->present || grab->held != 0) {
        return false;
    }
    const vec3s seen = pose_local_point(hand->aim, camera->pose.position);
    const bool rival = world_has(stage->world, grab->hovered) &&
                       glms_vec3_distance(world_position(stage->world, grab->hovered),
                                          hand->aim.position) < -seen.z;
    return is_near(camera, hand) ||
           (!rival && seen.z < 0.0f && hypotf(seen.x, seen.y) < RADIUS &&
            cast_at_fixed(stage, hand->aim.position, camera->pose.position, 0.0f).body == 0);
}

/* It stays level, and hangs wherever it is let go. */
static void carry(MirrorCamera *camera, const Hand *hand, bool jumped, float seconds) {
    if (camera->fetched) {
        camera->offset =
            pose_blend(camera->offset, pose_at(IN_HAND), approach(0.0f, 1.0f, FETCH_LAG, seconds));
    }
    const Pose held = pose_compose(hand->aim, camera->offset);
    const float share = jumped ? 1.0f : approach(0.0f, 1.0f, STEADY_LAG, seconds);
    const vec2s facing =
        yaw_and_pitch(glms_vec3_lerp(pose_ahead(camera->pose), pose_ahead(held), share));
    camera->pose = (Pose){held.position, quat_yaw_pitch(facing.x, facing.y)};
}

static void handle(MirrorCamera *camera, const Person *person, const bool closed[HAND_COUNT],
                   const Status *status, float seconds) {
    for (int side = 0; side < HAND_COUNT; side++) {
        const Hand *hand = &person->hands[side];
        const bool offered = would_take(camera, hand, &status->input->grabs[side], status->stage);
        camera->hovered |= offered && !closed[side];
        if (offered && closed[side] && !camera->closed[side] && camera->holder == 0) {
            camera->holder = side + 1;
            camera->offset = pose_compose(pose_inverse(hand->aim), camera->pose);
            camera->fetched = !is_near(camera, hand);
        }
        if (camera->holder == side + 1 && hand->present && closed[side]) {
            carry(camera, hand, person->teleported, seconds);
        } else if (camera->holder == side + 1) {
            camera->holder = 0;
        }
    }
}

void camera_update(MirrorCamera *camera, const Person *person, Pose room,
                   const bool closed[HAND_COUNT], const Status *status, float seconds) {
    const MirrorView view = (MirrorView)setting_int(&status->common, VIEW_MIRROR);
    if (view != camera->view) {
        *camera = (MirrorCamera){.view = view, .closed = {true, true}};
    }
    camera->hovered = false;
    if (view == MIRROR_STEADY) {
        steady(camera, person->head, room, seconds);
    } else if (view == MIRROR_CAMERA && !camera->placed) {
        place_first(camera, person->head, status->stage);
    } else if (view == MIRROR_CAMERA) {
        handle(camera, person, closed, status, seconds);
    }
    camera->placed = true;
    for (int side = 0; side < HAND_COUNT; side++) {
        camera->closed[side] = closed[side];
    }
}

/* ---- Looks ---- */

static const Material shell = {.color = {{0.72f, 0.73f, 0.76f}}, .roughness = 0.4f};
static const Material rubber = {.color = {{0.025f, 0.025f, 0.03f}}, .roughness = 0.8f};
static const Material glass = {.color = {{0.01f, 0.02f, 0.06f}}, .roughness = 0.08f};
static const Material blue_light = {.color = {{0.1f, 0.4f, 1.0f}}, .glow = 1.0f};

MeshId camera_build(MeshSet *meshes) {
    static const vec2s hood[] = {{{0.031f, 0.0f}},  {{0.031f, 0.03f}},  {{0.046f, 0.06f}},
                                 {{0.043f, 0.06f}}, {{0.027f, 0.035f}}, {{0.0f, 0.035f}}};
    const vec3s mount = V3(0.0f, 0.0f, LENS_FRONT + 0.06f);
    MeshPen pen = mesh_begin(meshes);
    pen.material = shell;
    mesh_box(&pen, VEC3_ZERO, V3(0.085f, 0.09f, 0.13f));
    pen.material = rubber;
    mesh_lathe(&pen, mount, VEC3_AHEAD, hood, COUNT(hood));
    mesh_capsule(&pen, V3(0.0f, -0.045f, 0.02f), V3(0.0f, -0.135f, 0.04f), 0.017f);
    mesh_box(&pen, VEC3_ZERO, V3(0.091f, 0.062f, 0.104f));
    mesh_box(&pen, V3(0.0f, 0.05f, -0.02f), V3(0.034f, 0.014f, 0.07f));
    pen.material = glass;
    mesh_sphere(&pen, vec3_along(mount, VEC3_AHEAD, 0.02f), 0.029f);
    mesh_box(&pen, V3(0.0f, 0.0f, 0.065f), V3(0.07f, 0.06f, 0.004f));
    pen.material = blue_light;
    mesh_torus(&pen, vec3_along(mount, VEC3_AHEAD, 0.038f), VEC3_AHEAD, 0.028f, 0.002f);
    pen.material = (Material){.color = V3(1.0f, 0.03f, 0.02f), .glow = 1.5f};
    mesh_sphere(&pen, V3(0.0f, 0.054f, -0.055f), 0.008f);
    return mesh_end(&pen);
}

MeshId camera_build_wearer(MeshSet *meshes) {
    const vec3s skull = V3(0.0f, 0.0f, 0.07f);
    MeshPen pen = mesh_begin(meshes);
    pen.material = (Material){.color = V3(0.42f, 0.52f, 0.72f)};
    pen.pose = pose_at(skull);
    pen.scale = V3(0.8f, 1.18f, 1.0f);
    mesh_sphere(&pen, VEC3_ZERO, 0.098f);
    pen.material = rubber;
    pen.scale = V3(0.82f, 3.0f, 1.0f);
    mesh_torus(&pen, V3(0.0f, 0.004f, 0.0f), VEC3_UP, 0.098f, 0.006f);
    pen.scale = V3(3.0f, 1.18f, 1.0f);
    mesh_zone(&pen, VEC3_ZERO, VEC3_RIGHT, 0.1f, -0.045f, 0.045f);
    pen.pose = pose_at(VEC3_ZERO);
    pen.scale = glms_vec3_fill(1.0f);
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side;
        mesh_cylinder(&pen, V3(0.07f * x, -0.005f, skull.z), V3(0.094f * x, -0.005f, skull.z),
                      0.032f);
    }
    pen.material = shell;
    mesh_capsule(&pen, V3(-0.048f, 0.005f, -0.02f), V3(0.048f, 0.005f, -0.02f), 0.049f);
    pen.material = glass;
    mesh_capsule(&pen, V3(-0.046f, 0.005f, -0.039f), V3(0.046f, 0.005f, -0.039f), 0.038f);
    pen.material = blue_light;
    mesh_capsule(&pen, V3(-0.035f, 0.005f, -0.076f), V3(0.035f, 0.005f, -0.076f), 0.003f);
    return mesh_end(&pen);
}

/* Four edges from the lens, and a frame at their ends. */
static void draw_field(const MirrorCamera *camera, DrawList *list) {
    static const vec2s corners[] = {{{-1, -1}}, {{1, -1}}, {{1, 1}}, {{-1, 1}}, {{-1, -1}}};
    const FieldOfView fov = view_flat_fov(16, 9, USUAL_FOV_DEGREES);
    const Ribbon look = {.color = PAINT_ACCENT, .radius = 0.0012f, .opacity = 0.8f};
    vec3s frame[COUNT(corners)];
    for (int i = 0; i < COUNT(corners); i++) {
        const vec3s way = V3(corners[i].x * tanf(fov.right), corners[i].y * tanf(fov.up), -1.0f);
        frame[i] = pose_point(camera->pose, glms_vec3_scale(way, FRAME_DISTANCE));
        if (i > 0) {
            draw_line(list, &look, frame[i - 1], frame[i]);
            draw_line(list, &look, pose_point(camera->pose, V3(0, 0, LENS_FRONT)), frame[i]);
        }
    }
}

void camera_draw(const MirrorCamera *camera, MeshId mesh, DrawList *list) {
    if (camera->view != MIRROR_CAMERA) {
        return;
    }
    draw_mesh(list, &(Instance){.mesh = mesh,
                                .pose = camera->pose,
                                .highlight = camera->hovered && camera->holder == 0 ? 1.0f : 0.0f});
    const Canvas back = {.list = list,
                         .origin = pose_compose(camera->pose, pose_at(V3(0, 0, 0.068f))),
                         .scale = 1.0f};
    paint_line(&back, (Rect){-0.03f, -0.018f, 0.06f, 0.018f}, ALIGN_CENTRE, 0.014f, PAINT_TEXT,
               "Mirror");
    paint_line(&back, (Rect){-0.03f, 0.0f, 0.06f, 0.018f}, ALIGN_CENTRE, 0.014f, PAINT_TEXT,
               "camera");
    if (camera->hovered || camera->holder != 0) {
        draw_field(camera, list);
    }
}
