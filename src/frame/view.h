/* One eye, or the flat camera. */
#pragma once

#include "math/pose.h"
#include "shader_types.h"

/* Angles from the view's axis, as in OpenXR: left and down are usually negative. */
typedef struct FieldOfView {
    float left, right, up, down;
} FieldOfView;

typedef struct View {
    Pose pose;
    FieldOfView fov;
} View;

#define USUAL_FOV_DEGREES 60.0f

/* The field of a window or picture that is `degrees` high. */
FieldOfView view_flat_fov(int width, int height, float degrees);
/* From the view's frame to Vulkan's clip space, in which y runs down. */
mat4s view_projection(FieldOfView fov);
/* Where a point shows, from (0, 0) at the top left to (1, 1). False if it is behind the eye. */
bool view_project(const View *view, vec3s point, vec2s *place);
