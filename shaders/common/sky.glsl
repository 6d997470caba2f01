// What the skies share. They fill the pixels that no mesh has covered.
#include "frame.glsl"
#include "noise.glsl"
#include "sky_places.glsl"

layout(location = 0) in vec4 ray;
layout(location = 0) out vec4 color;

// The direction in the world that this pixel looks along.
vec3 sight() {
    return MAPPING ? sky_map_direction(ray.xy) : normalize(ray.xyz);
}

// The angle that one pixel spans, at the middle of the view.
float pixel_angle() {
    return MAPPING ? 0.02 : 2.0 / (frame.eyes[gl_ViewIndex].lens_scale.x * frame.pixels.x);
}

// The sun's disc, a little larger than life, and the glare round it.
vec3 sun(vec3 direction) {
    const float RADIUS = 0.009;
    float angle = distance(direction, frame.key_direction);
    float disc = 1.0 - smoothstep(RADIUS - pixel_angle(), RADIUS + pixel_angle(), angle);
    return frame.sun_disc * (disc + 0.02 * exp(-30.0 * angle));
}
