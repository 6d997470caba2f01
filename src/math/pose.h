/* A position and an orientation. A pose looks along its own -z, with its +y up. */
#pragma once

#include "math/vec.h"

typedef struct Pose {
    vec3s position;
    versors orientation;
} Pose;

#define QUAT_IDENTITY ((versors){{0.0f, 0.0f, 0.0f, 1.0f}})

/* Definition structs leave an orientation at zero to mean "not turned". */
versors quat_or_identity(versors q);
/* Turned left by `yaw`, then up by `pitch`. */
versors quat_yaw_pitch(float yaw, float pitch);
/* Looks along `direction` with no roll; straight up and down included. */
versors quat_facing(vec3s direction);
/* The shortest turn that takes the direction `from` to the direction `to`, of any lengths. */
versors quat_between(vec3s from, vec3s to);
/* A turn about `rotation` by its length, and the inverse of that, the short way round. */
versors quat_from_rotation(vec3s rotation);
vec3s quat_to_rotation(versors q);

Pose pose_at(vec3s position);
Pose pose_looking(vec3s position, vec3s target);
/* `child`, given in the frame of `parent`, in the frame that `parent` is given in. */
Pose pose_compose(Pose parent, Pose child);
Pose pose_inverse(Pose pose);
Pose pose_blend(Pose from, Pose to, float t);
/* From the pose's own frame to the outer one, and back. */
vec3s pose_point(Pose pose, vec3s local);
vec3s pose_local_point(Pose pose, vec3s point);
vec3s pose_ahead(Pose pose);
mat4s pose_matrix(Pose pose);
