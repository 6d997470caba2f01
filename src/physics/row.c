#include "physics/row.h"

#include "physics/state.h"

RowFrame row_frame(const World *world, int slot_a, int slot_b, vec3s normal) {
    const vec3s tangent = vec3_perpendicular(normal);
    return (RowFrame){
        .axes = {normal, tangent, glms_vec3_cross(normal, tangent)},
        .inverse_mass_a = world->motions[slot_a].inverse_mass,
        .inverse_mass_b = world->motions[slot_b].inverse_mass,
        .inverse_inertia_a = body_inverse_inertia(world, slot_a),
        .inverse_inertia_b = body_inverse_inertia(world, slot_b),
    };
}

static Wide as_motion(vec3s linear, vec3s angular) {
    return (Wide){linear.x, linear.y, linear.z, 0.0f, angular.x, angular.y, angular.z, 0.0f};
}

static void row_build(Row *row, const RowFrame *frame, vec3s linear, vec3s angular_a,
                      vec3s angular_b) {
    row->reads_a = as_motion(linear, angular_a);
    row->reads_b = -as_motion(linear, angular_b);
    row->moves_a = as_motion(glms_vec3_scale(linear, frame->inverse_mass_a),
                             glms_mat3_mulv(frame->inverse_inertia_a, angular_a));
    row->moves_b = -as_motion(glms_vec3_scale(linear, frame->inverse_mass_b),
                              glms_mat3_mulv(frame->inverse_inertia_b, angular_b));
    row->mass = 1.0f / wide_sum(row->reads_a * row->moves_a + row->reads_b * row->moves_b);
    row->impulse = 0.0f;
}

/* With one mass for both tangents, friction points straight against the slip. */
static void share_tangent_mass(Row rows[POINT_ROWS]) {
    const float mass = glm_min(rows[ROW_TANGENT].mass, rows[ROW_BITANGENT].mass);
    rows[ROW_TANGENT].mass = rows[ROW_BITANGENT].mass = mass;
}

void rows_of_point(Row rows[POINT_ROWS], const RowFrame *frame, vec3s arm_a, vec3s arm_b) {
    for (int k = 0; k < POINT_ROWS; k++) {
        const vec3s axis = frame->axes[k];
        row_build(&rows[k], frame, axis, glms_vec3_cross(arm_a, axis),
                  glms_vec3_cross(arm_b, axis));
    }
    share_tangent_mass(rows);
}

void rows_of_turning(Row rows[POINT_ROWS], const RowFrame *frame) {
    for (int k = 0; k < POINT_ROWS; k++) {
        row_build(&rows[k], frame, VEC3_ZERO, frame->axes[k], frame->axes[k]);
    }
    share_tangent_mass(rows);
}
