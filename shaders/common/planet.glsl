// The planet of a Space.

// The height in which the planet's air thins to 1/e, as a share of its radius.
const float AIR_HEIGHT = 0.009;
// Daylight reaches this far round past the true terminator, for a fuller crescent.
const float TWILIGHT = 0.2;

// Sea, land, cloud and the lights of cities, at the point of the planet with this normal.
vec3 ground(vec3 normal, vec3 direction, mat3 axes) {
    vec3 sunward = frame.key_direction;
    vec3 place = normal * axes;
    vec2 chart = place.xy / (1.0 + abs(place.z));
    vec4 broad = fractal_noise(0.8 * chart + vec2(0.12, 0.31));
    vec2 weather = vec2(1.5, 2.4) * chart + 0.35 * broad.zw;
    vec4 fine = QUALITY == QUALITY_LOW ? broad.wxyz : fractal_noise(weather);
    vec4 finest = QUALITY == QUALITY_LOW ? broad.zwxy : fractal_noise(5.3 * chart);

    float relief = broad.x + 0.16 * (finest.x - 0.5) + 0.015;
    float land = smoothstep(0.512, 0.522, relief);
    vec3 sea = mix(vec3(0.004, 0.028, 0.11), vec3(0.01, 0.12, 0.2), smoothstep(0.46, 0.52, relief));
    vec3 soil = mix(vec3(0.04, 0.1, 0.035), vec3(0.36, 0.25, 0.12), smoothstep(0.9, 1.15, broad.y + finest.y));
    vec4 grain = QUALITY == QUALITY_LOW ? vec4(0.5) : fractal_noise(17.0 * chart);
    soil *= 0.3 + 1.4 * grain.z;
    float cloud = smoothstep(0.5, 0.66, 0.68 * fine.x + 0.25 * finest.z + 0.1 * grain.w);
    vec3 surface = mix(mix(sea, soil, land), vec3(0.85), cloud);
    if (QUALITY > QUALITY_LOW) { // clouds are bright where they face the sun, which is along x
        float beyond = fractal_noise(weather + vec2(0.004, 0.0)).x;
        surface *= clamp(1.0 + 5.0 * (fine.x - beyond) * smoothstep(0.42, 0.55, beyond), 0.5, 1.3);
    }

    float day = dot(normal, sunward) + TWILIGHT;
    vec3 sunlight = mix(vec3(1.5, 0.55, 0.22), vec3(1.45, 1.4, 1.3), smoothstep(0.0, 0.25, day));
    float glint = pow(saturate(dot(reflect(direction, normal), sunward)), 40.0);
    vec3 light = (surface + 0.5 * glint * (1.0 - land) * (1.0 - cloud)) * sunlight * saturate(day);

    float towns = smoothstep(0.47, 0.7, finest.w) * (1.0 - smoothstep(0.54, 0.68, relief));
    if (QUALITY > QUALITY_LOW) {
        towns *= 0.1 + 5.0 * smoothstep(0.55, 0.72, grain.x) * smoothstep(0.4, 0.6, grain.y);
    }
    float night = 1.0 - smoothstep(-0.06, 0.04, day);
    return light + surface * vec3(0.012, 0.02, 0.04) +
           vec3(0.5, 0.26, 0.07) * (towns * land * night * (1.0 - cloud));
}

// A planet at unit distance and its air, and their opacity.
vec4 planet(vec3 direction) {
    vec3 centre = frame.space.planet_direction;
    vec3 sunward = frame.key_direction;
    float radius = max(sin(frame.space.planet_angle), 1e-4);
    float along = dot(direction, centre);
    // How near to the centre the line of sight comes, in radii.
    float miss = distance(direction * max(along, 0.0), centre) / radius;
    float facing = sqrt(saturate(1.0 - miss * miss));
    vec3 normal = normalize(direction * (along - radius * facing) - centre);
    float inside = saturate(0.5 + (1.0 - miss) * radius / (1.5 * pixel_angle()));
    vec3 light = inside * ground(normal, direction, axes_about(-centre, sunward));

    // The air that the line of sight goes through is thickest at the limb. It scatters blue by day,
    // and red where the sun is setting.
    float depth = 0.05 / (facing + 0.03) * (1.0 - 0.7 * facing) * exp(-max(miss - 1.0, 0.0) / AIR_HEIGHT) +
                  0.06 * max(exp(-abs(miss - 1.0) / (7.0 * AIR_HEIGHT)) - 0.01, 0.0);
    vec3 scattered = 1.0 - exp(-depth * vec3(0.2, 0.52, 1.3));
    float day = dot(normal, sunward) + TWILIGHT;
    vec3 air = mix(vec3(2.6, 0.62, 0.2), vec3(1.7), smoothstep(-0.08, 0.3, day)) * smoothstep(-0.22, 0.55, day);
    return vec4(light * (1.0 - 0.6 * scattered) + scattered * (air + vec3(0.006, 0.016, 0.022)),
                max(inside, 0.6 * scattered.g));
}
