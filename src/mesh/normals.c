#include "mesh/normals.h"

vec3s face_normal(vec3s a, vec3s b, vec3s c) {
    return vec3_direction(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)), VEC3_ZERO);
}

void geometry_compute_normals(Geometry *geometry, int first_vertex, int first_index) {
    Vertex *vertices = geometry->vertices;
    for (int i = first_vertex; i < geometry->vertex_count; i++) {
        vertices[i].normal = VEC3_ZERO;
    }
    for (int i = first_index; i + 2 < geometry->index_count; i += 3) {
        Vertex *a = &vertices[geometry->indices[i]];
        Vertex *b = &vertices[geometry->indices[i + 1]];
        Vertex *c = &vertices[geometry->indices[i + 2]];
        const vec3s normal = face_normal(a->position, b->position, c->position);
        const vec3s ab = glms_vec3_sub(b->position, a->position);
        const float at_a = vec3_angle_between(ab, glms_vec3_sub(c->position, a->position));
        const float at_b =
            GLM_PIf - vec3_angle_between(ab, glms_vec3_sub(c->position, b->position));
        a->normal = vec3_along(a->normal, normal, at_a);
        b->normal = vec3_along(b->normal, normal, at_b);
        c->normal = vec3_along(c->normal, normal, GLM_PIf - at_a - at_b);
    }
    for (int i = first_vertex; i < geometry->vertex_count; i++) {
        vertices[i].normal = vec3_direction(vertices[i].normal, VEC3_UP);
    }
}

vec3s normal_scaled(vec3s normal, vec3s scale) {
    /* The cofactors are the inverse transpose up to a factor, and need no division. */
    const vec3s cofactors = V3(scale.y * scale.z, scale.z * scale.x, scale.x * scale.y);
    return vec3_direction(glms_vec3_mul(normal, cofactors), normal);
}
