// A mesh's vertex (src/mesh/material.h) and the instance that places it (src/frame/draw.h).

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 instance_position;
layout(location = 2) in vec4 instance_orientation;
layout(location = 3) in vec3 instance_scale;

vec3 world_position() {
    return instance_position + rotate(instance_orientation, vertex_position * instance_scale);
}
