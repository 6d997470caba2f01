/* Adding and removing bodies, and reading and changing one. */
#include "physics/rigid/state.h"

#define DEFAULT_FRICTION 0.5f
#define DEFAULT_MARGIN 0.25f
/* A thin plate or rod gets the margin of something this share of its radius thick. */
#define THIN_SHARE 0.2f
/* Moments of inertia that agree this well are equal. */
#define EVEN_TOLERANCE 1e-5f
/* Of the greatest moment to the least: a rod that is about eight times as long as it is thick. */
#define SLENDER_RATIO 10.0f

static int take_slot(World *world) {
    if (world->free_slot < 0) {
        return world->slot_count++;
    }
    const int slot = world->free_slot;
    world->free_slot = world->bodies[slot].next;
    return slot;
}

/* Closes the gaps between parts. Every pair is then made anew. */
static void pack_parts(World *world) {
    sleep_wake_all(world);
    world->free_part = 0;
    for (int i = 0; i < world->part_count; i++) {
        BodyPart part = world->parts[i];
        part.fresh = true;
        world->parts[i] = (BodyPart){.fresh = true};
        if (part.used) {
            Body *body = &world->bodies[part.slot];
            body->first_part = int_min(body->first_part, world->free_part);
            world->shapes[world->free_part] = world->shapes[i];
            world->broad.bounds[world->free_part] = world->broad.bounds[i];
            world->parts[world->free_part++] = part;
        }
    }
    tree_build(world);
}

/* The first of `count` free parts in a row. */
static int take_parts(World *world, int count) {
    while (world->parts[world->free_part].used) {
        world->free_part++;
    }
    int first = world->free_part;
    for (int i = first; i < first + count && i < world->part_count; i++) {
        first = world->parts[i].used ? i + 1 : first;
    }
    if (first + count > world->def.max_parts) {
        pack_parts(world);
        first = world->free_part;
    }
    world->parts_in_use += count;
    world->part_count = int_max(world->part_count, first + count);
    return first;
}

/* The radius about its own centre that holds it. */
static float shape_bound(const Shape *shape) {
    switch (shape->kind) {
    case SHAPE_PLANE:
    case SHAPE_HEIGHT_FIELD:
        return INFINITY;
    case SHAPE_CYLINDER:
        return glms_vec2_norm(V2(shape->radius, shape->half_size.y));
    default:
        return shape->radius + glms_vec3_norm(shape->half_size);
    }
}

static float shape_thickness(const Shape *shape) {
    return solid_thickness(
        &(Solid){.kind = shape->kind, .radius = shape->radius, .half_size = shape->half_size});
}

static bool middle_is_y(vec3s v) {
    return glm_min(v.x, v.z) <= v.y && v.y <= glm_max(v.x, v.z);
}

static void set_mass(Body *body, Motion *motion, const BodyDef *def, const Shape *shapes,
                     int count) {
    const Mass mass = mass_of_parts(shapes, count, def->mass);
    const bool given = glms_vec3_max(def->inertia) > 0.0f;
    body->info.mass = mass.mass;
    body->moments = given ? def->inertia : mass.moments;
    body->axes = given ? QUAT_IDENTITY : mass.axes;
    /* A third of a turn about the diagonal renames the axes. top.c wants the middle one as y. */
    for (int i = 0; i < 2 && !middle_is_y(body->moments); i++) {
        body->moments = V3(body->moments.y, body->moments.z, body->moments.x);
        body->axes = glms_quat_mul(body->axes, (versors){{0.5f, 0.5f, 0.5f, 0.5f}});
    }
    const float least = glms_vec3_min(body->moments);
    assert(least > 0.0f);
    body->even = glms_vec3_max(body->moments) <= least * (1.0f + EVEN_TOLERANCE);
    body->slender = glms_vec3_max(body->moments) > SLENDER_RATIO * least;
    motion->inverse_mass = 1.0f / mass.mass;
    motion->inverse_inertia = body->even ? 1.0f / least : 0.0f;
}

static void add_parts(World *world, int slot, const BodyDef *def, const Shape *shapes, int count) {
    Body *body = &world->bodies[slot];
    float thinnest = INFINITY;
    for (int i = 0; i < count; i++) {
        assert(shapes[i].kind < SHAPE_PLANE || def->type == BODY_STATIC);
        body->info.radius = glm_max(body->info.radius, glms_vec3_norm(shapes[i].pose.position) +
                                                           shape_bound(&shapes[i]));
        body->thickness = glm_max(body->thickness, shape_thickness(&shapes[i]));
        thinnest = glm_min(thinnest, shape_thickness(&shapes[i]));
    }
    const bool is_ball = body->even && count == 1 && shapes->kind == SHAPE_SPHERE &&
                         body->info.radius == shapes->radius;
    const float share = def->margin > 0.0f ? def->margin : DEFAULT_MARGIN;
    const float margin = share * glm_max(thinnest, THIN_SHARE * body->info.radius);
    body->first_part = take_parts(world, count);
    for (int i = 0; i < count; i++) {
        const int index = body->first_part + i;
        world->parts[index] = (BodyPart){.slot = slot,
                                         .used = true,
                                         .is_static = def->type == BODY_STATIC,
                                         .fresh = true,
                                         .is_ball = is_ball,
                                         .bound = shape_bound(&shapes[i]),
                                         .thickness = shape_thickness(&shapes[i]),
                                         .margin = def->type == BODY_STATIC ? 0.0f : margin,
                                         .collides = def->ignores != UINT32_MAX};
        world->shapes[index] = shapes[i];
        world->shapes[index].pose.orientation = quat_or_identity(shapes[i].pose.orientation);
    }
    world->broad.any_fresh = true;
    if (def->type == BODY_STATIC) {
        tree_insert(world, body->first_part, count);
    }
}

BodyId world_add(World *world, const BodyDef *def) {
    const Shape *shapes = def->part_count > 0 ? def->parts : &def->shape;
    const int count = int_max(def->part_count, 1);
    if (world->body_count == world->def.max_bodies ||
        world->parts_in_use + count > world->def.max_parts) {
        return 0;
    }
    assert(def->substance >= 0 && def->substance < MAX_SUBSTANCES);
    const int slot = take_slot(world);
    const bool dynamic = def->type == BODY_DYNAMIC;
    Body *body = &world->bodies[slot];
    const int generation = body->generation % MAX_GENERATION + 1;
    *body = (Body){
        .id = generation << BODY_SLOT_BITS | slot,
        .generation = generation,
        .next = slot,
        .even = true,
        .weightless = def->weightless || !dynamic,
        .never_sleeps = def->never_sleeps,
        .damping = def->damping,
        .spin_damping = def->spin_damping,
        .grip = def->grip,
        .grip_torque = def->grip_torque,
        .grip_speed = def->grip_speed,
        .surface = def->surface,
        .info = {.type = def->type,
                 .kind = def->kind != NULL ? def->kind : "body",
                 .tag = def->tag,
                 .substance = def->substance,
                 .groups = def->groups != 0 ? def->groups : 1U,
                 .ignores = def->ignores,
                 .part_count = count,
                 .grabbable = def->grabbable && dynamic},
        .axes = QUAT_IDENTITY,
    };
    body->surface.friction =
        def->surface.friction == 0.0f ? DEFAULT_FRICTION : glm_max(def->surface.friction, 0.0f);
    world->poses[slot] = world->previous[slot] =
        (Pose){def->position, glms_quat_normalize(quat_or_identity(def->orientation))};
    world->awake[slot] = def->type != BODY_STATIC && !(def->asleep && world->sleep_allowed);
    world->motions[slot] =
        world->awake[slot] ? (Motion){.velocity = def->velocity, .spin = def->spin} : (Motion){0};
    world->pushes[slot] = (Load){0};
    world->forecasts[slot] = (Forecast){.tolerance = FAR_AWAY};
    if (dynamic) {
        set_mass(body, &world->motions[slot], def, shapes, count);
    }
    if (!body->even) {
        world->tops[slot] = (Top){0};
    }
    add_parts(world, slot, def, shapes, count);
    world->body_count++;
    world->rosters_stale = true;
    return body->id;
}

void body_disturb(World *world, int slot) {
    sleep_wake(world, slot);
    sleep_wake_neighbours(world, slot);
    world->broad.any_fresh = true;
    world->forecasts[slot].tolerance = FAR_AWAY; /* and so it stays, if it collides with nothing */
    const Body *body = &world->bodies[slot];
    for (int i = body->first_part; i < body->first_part + body->info.part_count; i++) {
        world->parts[i].fresh = true;
        world->parts[i].collides = body->info.ignores != UINT32_MAX;
    }
}

void world_remove(World *world, BodyId id) {
    const int slot = body_checked_slot(world, id);
    for (Joint *joint = NULL; (joint = joint_next(world, slot, joint)) != NULL;) {
        world_remove_joint(world, joint->id);
    }
    body_disturb(world, slot);
    Body *body = &world->bodies[slot];
    for (int i = body->first_part; i < body->first_part + body->info.part_count; i++) {
        world->parts[i].used = world->parts[i].collides = false;
    }
    if (body->info.type == BODY_STATIC) {
        tree_remove(world, body->first_part, body->info.part_count);
    }
    world->free_part = int_min(world->free_part, body->first_part);
    world->parts_in_use -= body->info.part_count;
    *body = (Body){.generation = body->generation, .next = world->free_slot};
    world->awake[slot] = false;
    world->free_slot = slot;
    world->body_count--;
    world->rosters_stale = true;
}

bool world_has(const World *world, BodyId id) {
    return id > 0 && body_slot(id) < world->slot_count && world->bodies[body_slot(id)].id == id;
}

int body_checked_slot(const World *world, BodyId id) {
    assert(world_has(world, id));
    (void)world;
    return body_slot(id);
}

BodyId world_next(const World *world, BodyId after) {
    for (int slot = after == 0 ? 0 : body_slot(after) + 1; slot < world->slot_count; slot++) {
        if (world->bodies[slot].id != 0) {
            return world->bodies[slot].id;
        }
    }
    return 0;
}

/* The tensor with these principal values, in world axes. */
static mat3s tensor_of(const World *world, int slot, vec3s values) {
    const Body *body = &world->bodies[slot];
    if (body->even) {
        return (mat3s){{{values.x}, {0.0f, values.x}, {0.0f, 0.0f, values.x}}};
    }
    const mat3s axes = glms_quat_mat3(glms_quat_mul(world->poses[slot].orientation, body->axes));
    const mat3s scaled = {.col = {glms_vec3_scale(axes.col[0], values.x),
                                  glms_vec3_scale(axes.col[1], values.y),
                                  glms_vec3_scale(axes.col[2], values.z)}};
    return glms_mat3_mul(scaled, glms_mat3_transpose(axes));
}

mat3s body_inverse_inertia(const World *world, int slot) {
    const Body *body = &world->bodies[slot];
    return tensor_of(world, slot,
                     body->even ? glms_vec3_broadcast(world->motions[slot].inverse_inertia)
                                : glms_vec3_div(glms_vec3_one(), body->moments));
}

vec3s body_inertia_times(const World *world, int slot, vec3s spin) {
    return glms_mat3_mulv(tensor_of(world, slot, world->bodies[slot].moments), spin);
}

const BodyInfo *world_info(const World *world, BodyId id) {
    return &world->bodies[body_checked_slot(world, id)].info;
}

const Shape *world_parts(const World *world, BodyId id) {
    return &world->shapes[world->bodies[body_checked_slot(world, id)].first_part];
}

Pose world_pose(const World *world, BodyId id) {
    return world->poses[body_checked_slot(world, id)];
}

Pose world_blended_pose(const World *world, BodyId id, float blend) {
    const int slot = body_checked_slot(world, id);
    return pose_blend(world->previous[slot], world->poses[slot], blend);
}

vec3s world_position(const World *world, BodyId id) {
    return world->poses[body_checked_slot(world, id)].position;
}

vec3s world_velocity(const World *world, BodyId id) {
    return world->motions[body_checked_slot(world, id)].velocity;
}

vec3s world_spin(const World *world, BodyId id) {
    return world->motions[body_checked_slot(world, id)].spin;
}

vec3s world_velocity_at(const World *world, BodyId id, vec3s point) {
    const vec3s arm = glms_vec3_sub(point, world_position(world, id));
    return glms_vec3_add(world_velocity(world, id), glms_vec3_cross(world_spin(world, id), arm));
}

vec3s world_inertia_times(const World *world, BodyId id, vec3s spin) {
    return body_inertia_times(world, body_checked_slot(world, id), spin);
}

float world_kinetic_energy(const World *world, BodyId id) {
    const vec3s spin = world_spin(world, id);
    return 0.5f * (world_info(world, id)->mass * glms_vec3_norm2(world_velocity(world, id)) +
                   glms_vec3_dot(spin, world_inertia_times(world, id, spin)));
}

void world_place(World *world, BodyId id, Pose pose) {
    const int slot = body_checked_slot(world, id);
    body_disturb(world, slot);
    pose.orientation = glms_quat_normalize(quat_or_identity(pose.orientation));
    world->poses[slot] = world->previous[slot] = pose;
    world->motions[slot].velocity = world->motions[slot].spin = VEC3_ZERO;
    Body *body = &world->bodies[slot];
    body->has_goal = false;
    for (Joint *joint = NULL; (joint = joint_next(world, slot, joint)) != NULL;) {
        joint->angle = 0.5f * (joint->def.lower + joint->def.upper);
    }
    if (body->info.type == BODY_STATIC) {
        tree_remove(world, body->first_part, body->info.part_count);
        tree_insert(world, body->first_part, body->info.part_count);
    }
    world->grips[slot] = (Grip){.from = pose, .goal = pose, .anchor = world->grips[slot].anchor};
}

void world_set_motion(World *world, BodyId id, vec3s velocity, vec3s spin) {
    const int slot = body_checked_slot(world, id);
    assert(world->bodies[slot].info.type != BODY_STATIC);
    sleep_wake(world, slot);
    world->motions[slot].velocity = velocity;
    world->motions[slot].spin = spin;
    world->bodies[slot].had_goal = false;
}

void world_push(World *world, BodyId id, vec3s force, vec3s torque) {
    const int slot = body_checked_slot(world, id);
    if (!glms_vec3_eq(force, 0.0f) || !glms_vec3_eq(torque, 0.0f)) {
        sleep_wake(world, slot);
        world->pushes[slot].force = glms_vec3_add(world->pushes[slot].force, force);
        world->pushes[slot].torque = glms_vec3_add(world->pushes[slot].torque, torque);
        world->pushed = true;
    }
}

void world_strike(World *world, BodyId id, vec3s impulse, vec3s point) {
    const int slot = body_checked_slot(world, id);
    if (!glms_vec3_eq(impulse, 0.0f)) {
        sleep_wake(world, slot);
        body_apply(world, slot, impulse,
                   glms_vec3_cross(glms_vec3_sub(point, world->poses[slot].position), impulse));
    }
}

void body_apply(World *world, int slot, vec3s impulse, vec3s angular_impulse) {
    Motion *motion = &world->motions[slot];
    motion->velocity = vec3_along(motion->velocity, impulse, motion->inverse_mass);
    motion->spin = glms_vec3_add(
        motion->spin, glms_mat3_mulv(body_inverse_inertia(world, slot), angular_impulse));
}

void world_set_mass(World *world, BodyId id, float mass) {
    const int slot = body_checked_slot(world, id);
    Body *body = &world->bodies[slot];
    assert(body->info.type == BODY_DYNAMIC && mass > 0.0f);
    if (mass != body->info.mass) {
        const float ratio = mass / body->info.mass;
        body->info.mass = mass;
        body->moments = glms_vec3_scale(body->moments, ratio);
        body->grip *= ratio;
        body->grip_torque *= ratio;
        world->motions[slot].inverse_mass = 1.0f / mass;
        world->motions[slot].inverse_inertia /= ratio;
        Grip *grip = &world->grips[slot];
        grip->impulse = glms_vec3_scale(grip->impulse, ratio);
        grip->angular_impulse = glms_vec3_scale(grip->angular_impulse, ratio);
        body_disturb(world, slot);
    }
}

void world_set_filter(World *world, BodyId id, uint32_t groups, uint32_t ignores) {
    const int slot = body_checked_slot(world, id);
    Body *body = &world->bodies[slot];
    groups = groups != 0 ? groups : 1U;
    if (groups != body->info.groups || ignores != body->info.ignores) {
        body->info.groups = groups;
        body->info.ignores = ignores;
        body_disturb(world, slot);
    }
}
