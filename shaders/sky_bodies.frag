#version 450
#extension GL_EXT_multiview : require
// The sun, the moon and the planet, each on its own SkyCap, blended over the stars.
#include "common/sky.glsl"
#include "common/planet.glsl"

vec4 moon(vec3 direction) {
    vec3 across = (direction - MOON_DIRECTION) / MOON_RADIUS;
    float miss = length(across);
    vec3 normal = across - MOON_DIRECTION * sqrt(saturate(1.0 - miss * miss));
    vec4 marks = QUALITY == QUALITY_LOW ? vec4(0.5) : fractal_noise(0.3 * normal.xy);
    float albedo = mix(0.2, 0.42, smoothstep(0.4, 0.55, marks.x)) * (0.4 + 1.2 * marks.y);
    float lit = saturate(dot(normal, frame.key_direction) + 0.4 * (marks.z - 0.5));
    vec3 light = albedo * (vec3(1.0, 0.93, 0.85) * sqrt(lit) + 0.008);
    return vec4(light, 1.0) * saturate(0.5 + (1.0 - miss) * MOON_RADIUS / (1.5 * pixel_angle()));
}

// The rays that the eye adds to a light as hard as this.
vec3 sun_rays(vec3 direction) {
    vec3 place = direction * axes_about(frame.key_direction, vec3(0.25, 1.0, 0.0));
    float out_by = length(place.xy) + 2.0 * saturate(-place.z);
    vec3 across = abs(vec3(place.x, 0.5 * place.x + 0.866 * place.y, 0.5 * place.x - 0.866 * place.y));
    float rays = dot(exp(-across / (0.0012 + 0.6 * pixel_angle())), vec3(1.0, 0.5, 0.5));
    return frame.sun_disc * (0.02 * rays * exp(-24.0 * out_by) + 0.0005 * max(exp(-10.0 * out_by) - 0.017, 0.0));
}

void main() {
    vec3 direction = sight();
    int cap = int(round(ray.w));
    if (cap == CAP_PLANET) {
        color = planet(direction);
    } else if (cap == CAP_MOON) {
        color = moon(direction);
    } else {
        color = vec4(sun(direction) + (QUALITY > QUALITY_LOW ? sun_rays(direction) : vec3(0.0)), 0.0);
    }
    color.rgb = dithered(color.rgb, gl_FragCoord.xy).rgb;
}
