/* The ball as a projectile of your own: its size, mass and coefficients, the wind, and the mast
 * that it may be launched from. */
#include <string.h>

#include "scenes/spin/spin.h"

/* The mast's hoop holds a ball as a critically damped spring of this rate would, rad/s. */
#define HOLD_RATE 30.0f

static bool is_given(const Spin *spin, int setting) {
    return spin->sport->projectile && !isnan(spin->stage->settings.values[setting]);
}

BallSpec projectile_spec(const Spin *spin) {
    const SettingGroup *settings = &spin->stage->settings;
    BallSpec ball = *spin->sport->ball;
    if (is_given(spin, SPIN_MASS) || is_given(spin, SPIN_RADIUS)) {
        ball = aero_resized(&ball, setting_float(settings, SPIN_MASS),
                            setting_float(settings, SPIN_RADIUS));
    }
    if (is_given(spin, SPIN_DRAG)) {
        ball.drag = setting_float(settings, SPIN_DRAG);
        ball.drag_gain = ball.spin_drag.scale = ball.crisis.width = 0.0f;
    }
    if (is_given(spin, SPIN_LIFT)) {
        ball.lift = setting_float(settings, SPIN_LIFT);
        ball.lift_knee = 0.0f;
    }
    return ball;
}

float projectile_height(const Spin *spin) {
    return is_given(spin, SPIN_HEIGHT) ? setting_float(&spin->stage->settings, SPIN_HEIGHT) : 0.0f;
}

vec3s projectile_wind(const Stage *stage) {
    const float from = glm_rad(setting_float(&stage->settings, SPIN_WIND_FROM));
    return glms_vec3_scale(V3(-sinf(from), 0.0f, cosf(from)),
                           setting_float(&stage->settings, SPIN_WIND));
}

Air projectile_air(const Spin *spin) {
    return (Air){.density = setting_float(&spin->stage->settings, SPIN_AIR),
                 .wind = projectile_wind(spin->stage),
                 .gravity = world_gravity(spin->stage->world)};
}

bool projectile_is_sheltered(const Spin *spin, BodyId ball) {
    for (const BallShot *shot = spin->shots; shot < spin->shots + MAX_SHOTS; shot++) {
        if (shot->flight.body == ball && shot->flight.course == COURSE_AIR) {
            return false;
        }
    }
    bool sheltered = ball == spin->tee.ball || ball == spin->stand.ball;
    for (int i = 0; i < MAX_BALLS; i++) {
        sheltered |= spin->grounded[i] == ball;
    }
    return sheltered;
}

void projectile_prepare(Spin *spin) {
    const World *world = spin->stage->world;
    const bool windy = setting_float(&spin->stage->settings, SPIN_WIND) > 0.0f;
    spin->spec = projectile_spec(spin);
    memset(spin->grounded, 0, sizeof spin->grounded);
    for (int i = 0; windy && i < spin->ball_count; i++) {
        Touch touch;
        if (world_is_asleep(world, spin->balls[i]) ||
            world_touches(world, spin->balls[i], &touch, 1) > 0) {
            spin->grounded[i] = spin->balls[i];
        }
    }
}

void projectile_hold(const Spin *spin, const Substep *substep) {
    const World *world = spin->stage->world;
    const BodyId ball = spin->tee.ball;
    if (ball == 0 || projectile_height(spin) == 0.0f || world_is_held(world, ball)) {
        return;
    }
    const int slot = body_slot(ball);
    const Motion *motion = &substep->motions[slot];
    const vec3s off =
        glms_vec3_sub(balls_resting_on(spin, spin->site.tee), substep->poses[slot].position);
    const vec3s pull = vec3_along(glms_vec3_scale(off, HOLD_RATE), motion->velocity, -2.0f);
    const vec3s lift = vec3_along(glms_vec3_negate(world_gravity(world)), pull, HOLD_RATE);
    substep->loads[slot].force = glms_vec3_scale(lift, spin->spec.mass);
    substep->loads[slot].torque =
        world_inertia_times(world, ball, glms_vec3_scale(motion->spin, -HOLD_RATE));
}

/* A surveyor's pole, in bands of a metre, with an arm and a hoop. It stops hands, but no ball. */
void projectile_build_mast(const Spin *spin) {
    const float height = projectile_height(spin), radius = spin->spec.radius;
    if (height == 0.0f) {
        return;
    }
    const float thick = 0.016f + 0.003f * height, wire = 0.002f + 0.06f * radius;
    const vec3s foot = V3(-(radius + thick + 0.3f), 0.0f, 0.0f);
    const vec3s hoop = V3(0.0f, height + 0.3f * radius, 0.0f);
    const vec3s top = V3(foot.x, hoop.y, 0.0f);
    const vec3s rim = vec3_along(hoop, VEC3_RIGHT, -0.75f * radius);
    Prop *mast = prop_begin_fixed(spin->stage, "mast");
    mast->body.ignores = GROUP_PLAIN | GROUP_BALL | GROUP_GHOST;
    mast->pen.pose = pose_at(vec3_level(spin->site.tee));
    mesh_collider(&mast->pen, shape_capsule(foot, top, thick));
    MeshPen pen = *GARDEN_TRIM(&mast->pen);
    pen.sides = 16;
    for (int band = 0; (float)band < top.y; band++) {
        pen.material = garden_white;
        pen.material.color = band % 2 == 0 ? V3(0.6f, 0.04f, 0.02f) : garden_white.color;
        mesh_cylinder(&pen, vec3_along(foot, VEC3_UP, (float)band),
                      vec3_along(foot, VEC3_UP, fminf((float)band + 1.0f, top.y)), thick);
    }
    pen.material = garden_black;
    mesh_cone(&pen, foot, vec3_along(foot, VEC3_UP, fminf(2.5f * thick, top.y)), 0.08f + 2 * thick,
              1.4f * thick);
    pen.material = garden_brass;
    mesh_sphere(&pen, top, 1.4f * thick);
    mesh_cone(&pen, top, rim, 0.7f * thick, 1.5f * wire);
    mesh_strut(&pen, vec3_along(top, VEC3_UP, -fminf(0.2f, top.y)), glms_vec3_lerp(top, rim, 0.6f),
               wire);
    mesh_torus(&pen, hoop, VEC3_UP, 0.75f * radius, wire);
    prop_fix(mast);
}
