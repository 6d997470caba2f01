#include "mesh/material.h"

static uint8_t to_byte(float share) {
    return (uint8_t)(glm_clamp_zo(share) * 255.0f + 0.5f);
}

/* Square roots spend the byte's steps on dark values, where the eye would see them. */
static uint8_t to_root_byte(float share) {
    return to_byte(sqrtf(fmaxf(share, 0.0f)));
}

Vertex material_vertex(const Material *material, vec3s position) {
    const vec3s color = material->color;
    return (Vertex){
        .position = position,
        .color = {to_root_byte(color.x), to_root_byte(color.y), to_root_byte(color.z),
                  material->keeps_color ? 0 : 255},
        .surface = {to_byte(material->roughness > 0.0f ? material->roughness : 0.6f),
                    to_byte(material->metal), (uint8_t)material->pattern,
                    to_root_byte(material->glow / MAX_GLOW)},
    };
}
