#include "frame/view.h"

FieldOfView view_flat_fov(int width, int height, float degrees) {
    const float up = glm_rad(degrees / 2.0f);
    const float right = atanf(tanf(up) * (float)width / (float)height);
    return (FieldOfView){-right, right, up, -up};
}

mat4s view_projection(FieldOfView fov) {
    const float left = tanf(fov.left);
    const float right = tanf(fov.right);
    const float up = tanf(fov.up);
    const float down = tanf(fov.down);
    mat4s projection = {0};
    projection.m00 = 2.0f / (right - left);
    projection.m11 = -2.0f / (up - down);
    projection.m20 = (right + left) / (right - left);
    projection.m21 = -(up + down) / (up - down);
    projection.m23 = -1.0f;
    projection.m32 = VIEW_NEAR;
    return projection;
}

bool view_project(const View *view, vec3s point, vec2s *place) {
    const vec4s local = glms_vec4(pose_local_point(view->pose, point), 1.0f);
    const vec4s clip = glms_mat4_mulv(view_projection(view->fov), local);
    if (clip.w <= 0.0f) {
        return false;
    }
    *place = V2(0.5f + 0.5f * clip.x / clip.w, 0.5f + 0.5f * clip.y / clip.w);
    return true;
}
