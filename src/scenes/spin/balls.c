#include "scenes/spin/spin.h"

enum { RELOAD_STEPS = 3 * STEPS_PER_SECOND / 4 };

void balls_forces(void *user, const Substep *substep) {
    const Realm *realm = user;
    const Spin *spin = realm->spin;
    const bool real = realm == &spin->real;
    const Air open = projectile_air(spin);
    const Air sheltered = {.density = open.density, .gravity = open.gravity};
    for (int i = 0; spin->sport->projectile && i < (real ? spin->ball_count : MAX_SHOTS); i++) {
        const BodyId ball = real ? spin->balls[i] : spin->shots[i].ghost.body;
        if (ball != 0) {
            aero_apply(&spin->spec,
                       real && projectile_is_sheltered(spin, ball) ? &sheltered : &open, ball,
                       substep);
        }
    }
    if (real) {
        projectile_hold(spin, substep);
    }
    if (spin->sport->force_hook != NULL) {
        spin->sport->force_hook(user, substep);
    }
}

Prop *balls_prop(const Spin *spin, const char *kind) {
    BodyDef def = aero_ball_body(&spin->spec);
    def.kind = kind;
    def.substance = spin->sport->substance;
    def.surface = (Surface){.friction = 0.3f, .restitution = 0.3f, .rolling = 0.02f};
    def.groups = def.ignores = spin->sport->balls_pass ? GROUP_BALL : 0;
    Prop *ball = ball_begin(spin->stage, &def);
    prop_shadow(ball, VEC3_ZERO, glms_vec2_fill(1.2f * spin->spec.radius), 0.75f);
    return ball;
}

vec3s balls_resting_on(const Spin *spin, vec3s point) {
    return vec3_along(point, VEC3_UP, spin->spec.radius);
}

void balls_remove(Spin *spin, BodyId ball) {
    int kept = 0;
    for (int i = 0; i < spin->ball_count; i++) {
        if (spin->balls[i] != ball) {
            spin->balls[kept++] = spin->balls[i];
        }
    }
    spin->ball_count = kept;
    spin->tee.ball = spin->tee.ball == ball ? 0 : spin->tee.ball;
    spin->stand.ball = spin->stand.ball == ball ? 0 : spin->stand.ball;
    world_remove(spin->stage->world, ball);
}

BodyId balls_add(Spin *spin, vec3s position) {
    World *world = spin->stage->world;
    const BallShot *latest = shots_recent(spin, 0);
    for (int i = 0; spin->ball_count == MAX_BALLS; i++) {
        const BodyId old = spin->balls[i];
        if (old != spin->tee.ball && old != spin->stand.ball && !world_is_held(world, old) &&
            (latest == NULL || old != latest->ball)) {
            balls_remove(spin, old);
        }
    }
    const BodyId ball = prop_place(spin->ball, pose_at(position));
    prop_placement(spin->stage, ball)->roams = true;
    spin->balls[spin->ball_count++] = ball;
    return ball;
}

BodyId balls_at(const Spin *spin, vec3s position) {
    for (int i = 0; i < spin->ball_count; i++) {
        const vec3s other = world_position(spin->stage->world, spin->balls[i]);
        if (glms_vec3_distance(other, position) < 2.5f * spin->spec.radius) {
            return spin->balls[i];
        }
    }
    return 0;
}

/* A ball that is in the air over a perch, and will come down on it. */
static bool is_overhung(const Spin *spin, vec3s position) {
    const World *world = spin->stage->world;
    for (int i = 0; i < spin->ball_count; i++) {
        const vec3s off = glms_vec3_sub(world_position(world, spin->balls[i]), position);
        if (off.y > 0.0f && glms_vec3_norm(vec3_level(off)) < 2.5f * spin->spec.radius &&
            !world_is_held(world, spin->balls[i]) && !world_is_asleep(world, spin->balls[i])) {
            return true;
        }
    }
    return false;
}

static void tend_perch(Spin *spin, Perch *perch, vec3s point) {
    const vec3s position = balls_resting_on(spin, point);
    if (perch->ball != 0) {
        const vec3s now = world_position(spin->stage->world, perch->ball);
        if (glms_vec3_distance(now, position) > 2.0f * spin->spec.radius ||
            world_is_held(spin->stage->world, perch->ball)) {
            perch->ball = 0;
        }
        perch->empty_steps = 0;
    } else if (perch->empty_steps < RELOAD_STEPS) {
        perch->empty_steps++;
    } else if (balls_at(spin, position) == 0 && !is_overhung(spin, position)) {
        perch->ball = balls_add(spin, position);
    }
}

bool balls_only_one(const Spin *spin) {
    return spin->sport->course == COURSE_TABLE;
}

void balls_replenish(Spin *spin) {
    if (!balls_only_one(spin) || spin->tee.ball == 0) {
        tend_perch(spin, &spin->tee, spin->site.tee);
    } else {
        spin->tee.empty_steps = 0;
    }
    if (spin->site.stand.y > 0.0f) {
        tend_perch(spin, &spin->stand, spin->site.stand);
    }
}

void balls_begin(Spin *spin) {
    spin->tee.empty_steps = spin->stand.empty_steps = RELOAD_STEPS;
    balls_replenish(spin);
}
