#version 450
#extension GL_EXT_multiview : require
// The Environment's gradient and sun, behind a deck of cloud at its true height.
#include "sky.glsl"

const float REPEAT = 9.0; // cloud heights

float density(vec2 at) {
    vec4 broad = fractal_noise(0.23 * at);
    return 0.55 * fractal_noise(at + 0.06 * broad.yz).x + 0.45 * broad.w;
}

void main() {
    vec3 direction = sight();
    vec3 eye = frame.eyes[gl_ViewIndex].position.xyz;
    float sunward = saturate(dot(direction, frame.key_direction.xyz));
    vec3 sky = sky_gradient(max(direction.y, 0.0) + 0.001, 0.001) + sun(direction) +
               frame.sun_disc.rgb * 0.008 * pow(sunward, 8.0);

    // The small constant bends the deck down to the horizon, as the Earth does.
    vec3 point = eye + direction * (frame.cloud.y - eye.y) / (max(direction.y, 0.0) + 0.06);
    vec2 at = (point.xz - frame.cloud.zw) / (REPEAT * max(frame.cloud.y, 1.0));
    float here = density(at);
    float edge = mix(0.66, 0.25, frame.cloud.x);
    float cover = smoothstep(edge, edge + 0.09, here);
    float toward_sun = QUALITY > 0 ? density(at + 0.012 * frame.key_direction.xz) : here;
    float lit = saturate(0.85 + 7.0 * (here - toward_sun) - 2.6 * (here - edge));
    vec3 cloud = mix(frame.cloud_shaded.rgb, frame.cloud_lit.rgb, lit);

    float from_flash = distance(point, frame.flash.xyz) / max(frame.flash.w, 1.0);
    cloud += frame.flash_color.rgb * (0.2 + lit) / (1.0 + from_flash * from_flash * from_flash);

    float haze = frame.fog.w > 0.0 ? exp(-22.0 * max(direction.y, 0.0)) : 0.0;
    sky = mix(sky, cloud, cover * smoothstep(0.0, 0.12, direction.y));
    color = vec4(mix(sky, frame.fog.rgb, haze), 1.0);
}
