#include "support/lab.h"

enum { MAX_TOUCHES = 32 };

Lab lab_open(WorldDef def) {
    Lab lab = {0};
    lab.world = world_create(&lab.arena, &def);
    world_allow_sleep(lab.world, false);
    return lab;
}

void lab_close(Lab *lab) {
    Digest digest = {0};
    world_digest(lab->world, &digest);
    assert_false(digest.not_finite);
    assert_int_equal(world_stats(lab->world).dropped, 0);
    arena_free(&lab->arena);
}

void lab_step(const Lab *lab) {
    world_step(lab->world, STEP_SECONDS);
}

void lab_run(const Lab *lab, float seconds) {
    for (long i = lroundf(seconds * STEPS_PER_SECOND); i > 0; i--) {
        lab_step(lab);
    }
}

BodyId lab_floor(const Lab *lab, Surface surface) {
    return lab_add(lab, (BodyDef){BODY_STATIC, .shape = shape_plane(VEC3_UP), .surface = surface});
}

BodyId lab_add(const Lab *lab, BodyDef def) {
    const BodyId id = world_add(lab->world, &def);
    assert_int_not_equal(id, 0);
    return id;
}

float lab_speed(const Lab *lab, BodyId id) {
    return glms_vec3_norm(world_velocity(lab->world, id));
}

float lab_depth(const Lab *lab, BodyId id) {
    Touch touches[MAX_TOUCHES];
    float depth = 0.0f;
    for (int i = world_touches(lab->world, id, touches, MAX_TOUCHES) - 1; i >= 0; i--) {
        depth = fmaxf(depth, touches[i].depth);
    }
    return depth;
}
