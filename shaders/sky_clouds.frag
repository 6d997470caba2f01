#version 450
#extension GL_EXT_multiview : require
// The Environment's gradient and sun, behind layers of cloud at their true heights.
//
// Each layer is a field of noise, cut off at a level that the cover sets. It is shaded as a relief:
// where the cloud thins toward a light, that light falls on it. A storm's layers grow darker and
// more ragged toward the ground, so a flash among them picks out one against the next. A storm
// also opens low down on the side of the key light, on a sunset of that light's colour.
//
// Above low quality this is drawn at half size, without the sun but with the share of it that shows in
// alpha, and sky_sun.frag puts it into the scene.
#include "common/sky.glsl"

const int LAYERS = QUALITY == QUALITY_LOW ? 2 : 5;
const float REPEAT = 4.6; // of the noise, in cloud heights
const float DOME = 0.2;   // keeps far clouds from flattening into lines, as their depth would

// What all the layers of one pixel share.
struct Deck {
    vec3 eye, direction;
    float overcast; // 0 for fair weather and 1 for a storm
    float sunset;   // how much of a low sun's light reaches in under the deck here
    float opening;  // how far the deck has cleared here, toward that sun
    float glow;     // how much of the flash reaches here
    vec2 to_light;  // in the noise's plane
    vec4 broad;     // noise several times as large as a cloud
};

// Where a line of sight from the eye meets the noise of a layer at this height.
vec2 noise_place(Deck deck, vec3 direction, float height) {
    vec2 point = deck.eye.xz + direction.xz * (height - deck.eye.y) / (max(direction.y, 0.0) + DOME);
    return (point - frame.clouds.drift) / (REPEAT * max(height, 1.0));
}

// Folded noise has round heads with creases between them.
float billows(vec2 place) {
    vec4 noise = fractal_noise(place);
    return 0.72 * noise.x + 0.1 + 0.36 * abs(noise.y - 0.5);
}

// A layer's colour and opacity. `up` is 0 for the lowest and 1 for the highest.
vec4 layer(Deck deck, float up) {
    vec2 place = noise_place(deck, deck.direction, frame.clouds.height * (1.0 + 0.5 * up));
    place = place * (0.85 + 0.5 * up) + vec2(3.7, 1.3) * up + 0.06 * deck.broad.yz;
    vec3 curl = QUALITY > QUALITY_LOW ? fractal_noise(4.3 * place).xyz - 0.5 : vec3(0.0);
    place += 0.03 * curl.xy;
    float here = billows(place);
    float facing = 9.0 * (here - billows(place + 0.028 * deck.to_light));

    float fair_edge = mix(0.66, 0.41, frame.clouds.cover) + 0.018 * float(LAYERS);
    float storm_edge = mix(0.555, 0.44, up) - step(0.99, up) * 0.3 + (0.42 + 0.3 * step(0.99, up)) * deck.opening;
    float depth = here + 0.3 * (deck.broad.w - 0.5) + 0.09 * curl.z - mix(fair_edge, storm_edge, deck.overcast);
    float opacity = smoothstep(0.0, 0.065, depth);
    float thin = exp(-15.0 * max(depth, 0.0));

    float fair_light = 0.4 + 0.6 * thin + 0.55 * facing;
    float storm_light = (0.16 + 0.84 * up * up) * (0.42 + 0.36 * thin + 0.42 * facing + 1.6 * (0.5 - here));
    float light = saturate(mix(fair_light, storm_light, deck.overcast));
    vec3 shade = mix(frame.clouds.shaded, frame.clouds.lit, light);
    shade += frame.key_color * deck.sunset * saturate(0.12 + 0.3 * thin + 0.6 * facing);
    shade += frame.clouds.flash_color * deck.glow * (0.035 + light * (0.5 + 2.2 * light) + 0.2 * thin * thin);
    return vec4(shade, opacity);
}

// The light of a sun that has nearly set, low in the sky.
vec3 afterglow(float up, float sunward) {
    vec3 ember = frame.key_color * (0.7 + 4.6 * pow(sunward, 22.0)) * exp(-12.0 * up);
    ember.g *= 0.8 + 4.0 * up;
    return ember + frame.horizon * smoothstep(0.02, 0.18, up);
}

// Lights the deck from the flash: by how near the line of sight passes it, and how near that comes
// to the flash's own height.
void add_flash(inout Deck deck) {
    vec3 to_flash = frame.clouds.flash_position - deck.eye;
    vec3 level = deck.direction * (frame.clouds.height - deck.eye.y) / max(deck.direction.y, 0.02);
    vec3 passing = deck.direction * length(to_flash);
    float away = distance(mix(passing, level, 0.45), to_flash) / max(frame.clouds.flash_radius, 1.0);
    deck.glow = 0.012 + (0.7 + 2.2 * deck.broad.x) / (0.35 + away * (1.5 + away * (2.0 + 11.0 * away)));

    float lit = deck.glow * peak(frame.clouds.flash_color);
    vec2 offset = noise_place(deck, normalize(to_flash + 1e-3), frame.clouds.height) -
                  noise_place(deck, deck.direction, frame.clouds.height);
    deck.to_light = mix(deck.to_light, offset / (length(offset) + 0.02), lit / (lit + 0.1));
}

void main() {
    Deck deck;
    deck.direction = sight();
    deck.eye = frame.eyes[gl_ViewIndex].position;
    deck.overcast = smoothstep(0.55, 0.95, frame.clouds.cover);
    deck.broad = fractal_noise(0.23 * noise_place(deck, deck.direction, frame.clouds.height));
    // The sun's side of a fair cloud is lit, and its top, which is the side toward the zenith.
    deck.to_light = 0.7 * normalize(frame.key_direction.xz + 1e-4) +
                    deck.direction.xz * mix(-0.8, 0.3, deck.overcast);
    add_flash(deck);

    float up = max(deck.direction.y, 0.0);
    vec2 bearing = normalize(deck.direction.xz + 1e-5);
    float sunward = saturate(dot(bearing, normalize(frame.key_direction.xz + 1e-4)));
    float dusk = deck.overcast *  pow(sunward, 6.0);
    deck.sunset = 6.0 * dusk * exp(-11.0 * up);
    deck.opening = saturate(1.4 * dusk) * (1.0 - smoothstep(0.0, 0.21, up));

    vec3 fair = sky_gradient(up + 0.001, 0.001) +
                frame.sun_disc * 0.008 * pow(saturate(dot(deck.direction, frame.key_direction)), 8.0);
    vec3 above = 0.7 * frame.clouds.lit + frame.clouds.flash_color * deck.glow;
    vec3 sky = mix(fair, mix(above, afterglow(up, sunward), saturate(3.0 * dusk) * (1.0 - smoothstep(0.15, 0.3, up))), deck.overcast);
    float shown = mix(smoothstep(0.0, 0.16, up), 1.0, deck.overcast);
    float clear = 1.0 - deck.overcast;
    for (int i = LAYERS - 1; i >= 0; i--) {
        vec4 cloud = layer(deck, float(i) / float(LAYERS - 1));
        sky = mix(sky, cloud.rgb, cloud.a * shown);
        clear *= 1.0 - cloud.a * shown;
    }

    // Haze; and under a storm, curtains of rain that lean with the wind.
    float curtains = fractal_noise(0.42 * bearing + vec2(0.09 * up - 2e-5 * frame.clouds.drift.x, 0.0)).y;
    float rain = smoothstep(0.35, 0.7, curtains) * (1.0 - 0.8 * dusk) * (1.0 - smoothstep(0.03, 0.22, up));
    float veil = (1.0 - saturate(1.5 * dusk)) * exp(-13.0 * up);
    sky = mix(sky, 2.0 * frame.fog_color, deck.overcast * saturate(veil + 0.6 * rain));
    float haze = frame.fog_density > 0.0 ? exp(-mix(22.0, 60.0, deck.overcast) * up) : 0.0;
    color = vec4(mix(sky, frame.fog_color, haze), clear * (1.0 - haze));
    if (QUALITY == QUALITY_LOW) {
        color = dithered(color.rgb + color.a * sun(deck.direction), gl_FragCoord.xy);
    }
}
