#include "math/pose.h"

versors quat_or_identity(versors q) {
    return glms_quat_dot(q, q) > 0.0f ? q : QUAT_IDENTITY;
}

versors quat_yaw_pitch(float yaw, float pitch) {
    return glms_quat_mul(glms_quatv(yaw, VEC3_UP), glms_quatv(pitch, VEC3_RIGHT));
}

versors quat_facing(vec3s direction) {
    const float level = hypotf(direction.x, direction.z);
    const float yaw = level > 0.0f ? vec3_yaw(direction) : 0.0f;
    return quat_yaw_pitch(yaw, atan2f(direction.y, level));
}

versors quat_between(vec3s from, vec3s to) {
    const vec3s axis = vec3_direction(glms_vec3_cross(from, to), vec3_perpendicular(from));
    return glms_quatv(vec3_angle_between(from, to), axis);
}

versors quat_from_rotation(vec3s rotation) {
    return glms_quatv(glms_vec3_norm(rotation), vec3_direction(rotation, VEC3_UP));
}

vec3s quat_to_rotation(versors q) {
    const vec3s axis = glms_vec3_scale(V3(q.x, q.y, q.z), copysignf(1.0f, q.w));
    const float angle = 2.0f * atan2f(glms_vec3_norm(axis), fabsf(q.w));
    return glms_vec3_scale(vec3_direction(axis, VEC3_ZERO), angle);
}

Pose pose_at(vec3s position) {
    return (Pose){position, QUAT_IDENTITY};
}

Pose pose_looking(vec3s position, vec3s target) {
    return (Pose){position, quat_facing(glms_vec3_sub(target, position))};
}

Pose pose_compose(Pose parent, Pose child) {
    return (Pose){pose_point(parent, child.position),
                  glms_quat_mul(parent.orientation, child.orientation)};
}

Pose pose_inverse(Pose pose) {
    return (Pose){pose_local_point(pose, VEC3_ZERO), glms_quat_conjugate(pose.orientation)};
}

Pose pose_blend(Pose from, Pose to, float t) {
    return (Pose){glms_vec3_lerp(from.position, to.position, t),
                  glms_quat_nlerp(from.orientation, to.orientation, t)};
}

vec3s pose_point(Pose pose, vec3s local) {
    return glms_vec3_add(pose.position, glms_quat_rotatev(pose.orientation, local));
}

vec3s pose_local_point(Pose pose, vec3s point) {
    return glms_quat_rotatev(glms_quat_conjugate(pose.orientation),
                             glms_vec3_sub(point, pose.position));
}

vec3s pose_ahead(Pose pose) {
    return glms_quat_rotatev(pose.orientation, VEC3_AHEAD);
}

mat4s pose_matrix(Pose pose) {
    mat4s matrix = glms_quat_mat4(pose.orientation);
    matrix.col[3] = glms_vec4(pose.position, 1.0f);
    return matrix;
}
