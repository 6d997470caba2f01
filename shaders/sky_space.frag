#version 450
#extension GL_EXT_multiview : require
// Stars, a galaxy, a planet and the sun. All depend on direction alone, so none has parallax.
#include "sky.glsl"

// One star in each cell of a grid on a cube, never narrower than a pixel.
vec3 stars(vec3 direction, float cells) {
    vec3 on_cube = direction * cells / peak(abs(direction));
    vec3 cell = round(on_cube);
    vec3 chance = hash3(ivec3(cell));
    vec3 star = normalize(cell + 0.5 * (hash3(ivec3(cell) + 977) - 0.5));
    float size = 0.0004 + 0.0008 * pow(chance.x, 12.0);
    float width = max(size, 0.8 * pixel_angle());
    float off = distance(direction, star) / width;
    vec3 tint = mix(vec3(1.0, 0.75, 0.55), vec3(0.65, 0.8, 1.0), chance.y);
    return tint * (4.0 * pow(chance.x, 8.0) * exp(-off * off) * size * size / (width * width));
}

vec3 galaxy(vec3 direction) {
    float height = dot(direction, frame.galaxy_pole.xyz);
    vec4 mottle = fractal_noise(0.5 * direction.xy + 0.3 * direction.z);
    return vec3(0.05, 0.045, 0.06) * exp(-30.0 * height * height) * smoothstep(0.3, 0.7, mottle.x);
}

void main() {
    vec3 direction = sight();
    vec3 sky = stars(direction, 32.0) + galaxy(direction) + sun(direction);

    float radius = max(sin(frame.planet.w), 1e-4);
    float along = dot(direction, frame.planet.xyz);
    float miss = along > 0.0 ? length(cross(direction, frame.planet.xyz)) / radius : 9.0;
    vec3 normal = normalize(direction * (along - radius * sqrt(saturate(1.0 - miss * miss))) - frame.planet.xyz);
    float day = dot(normal, frame.key_direction.xyz);
    vec3 land = mix(vec3(0.02, 0.07, 0.16), vec3(0.7), smoothstep(0.48, 0.65, fractal_noise(0.6 * normal.xy).x));
    sky = mix(land * saturate(day), sky, smoothstep(-1.0, 1.0, (miss - 1.0) * radius / pixel_angle()));
    sky += vec3(0.2, 0.5, 1.0) * exp(-60.0 * abs(miss - 1.0)) * saturate(day + 0.3);
    color = vec4(sky, 1.0);
}
