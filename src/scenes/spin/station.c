#include "scenes/spin/station.h"

BodyId station_add_box(World *world, vec3s low, vec3s high, int substance) {
    const vec3s half_size = glms_vec3_abs(glms_vec3_scale(glms_vec3_sub(high, low), 0.5f));
    return world_add(world, &(BodyDef){.type = BODY_STATIC,
                                       .shape = shape_box(half_size),
                                       .position = glms_vec3_center(low, high),
                                       .substance = substance});
}

BodyId station_add_post(World *world, vec3s from, vec3s to, float radius, int substance) {
    const vec3s centre = glms_vec3_center(from, to);
    const Shape shape =
        shape_capsule(glms_vec3_sub(from, centre), glms_vec3_sub(to, centre), radius);
    return world_add(world, &(BodyDef){.type = BODY_STATIC,
                                       .shape = shape,
                                       .position = centre,
                                       .substance = substance});
}

Pose station_sign(vec3s centre) {
    /* Turned only partway, it looks square in a flat view too. */
    return (Pose){centre, quat_yaw_pitch(0.7f * vec3_yaw(centre), 0.0f)};
}

double station_clock(const Spin *spin, const Moment *moment) {
    return ((double)spin->steps + (double)moment->blend) / STEPS_PER_SECOND;
}
