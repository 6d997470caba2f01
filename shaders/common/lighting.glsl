// Light on a surface, from the key light, the moving lights, the baked lamps and the surroundings.
//
//     reflected = (diffuse / pi + D V F) * NoL * light
//
// N is the normal, L and V point to the light and the eye, H is halfway between them, R is the mirrored
// ray, and NoL is dot(N, L). Lights are given divided by pi, so here both terms are pi times as large.
// D and V are named and attributed as in Filament's surface_brdf.fs. The line light, and the one fit
// that stands for F in all lights and the surroundings, follow Brian Karis, "Real Shading in Unreal
// Engine 4" and "Physically Based Shading on Mobile".

layout(set = SET_FRAME, binding = BIND_SHADOW_MAP) uniform sampler2DArrayShadow shadow_map;
layout(set = SET_FRAME, binding = BIND_PROBES) uniform sampler3D probes;
layout(set = SET_FRAME, binding = BIND_REFLECTION) uniform samplerCube room;
layout(set = SET_FRAME, binding = BIND_SKY_MAP) uniform sampler2DArray sky_map;

const float BRIGHTEST_GLEAM = 1.6; // of a moving light, which must not outshine its source
const float PENUMBRA = 0.006;      // m, of radius

struct Surface {
    vec3 position, normal, mirrored;
    float roughness, alpha; // alpha is roughness squared
    float NoV;              // a bump may take it below zero
};

// What falls on a surface, before its own colours take their shares.
struct Lighting {
    vec3 diffuse, specular;
    vec3 gleam; // the moving lights' part of the specular
};

// How many microfacets face H (Walter et al. 2007), as a numerator and a denominator.
//     pi D = alpha^2 / (NoH^2 (alpha^2 - 1) + 1)^2,  NoH = (NoL + NoV) / |L + V|
vec2 D_GGX(float NoV, float NoL, float LoV, float alpha) {
    float length2 = 2.0 + 2.0 * LoV;
    float sum = NoL + NoV;
    vec2 root = vec2(alpha * length2, sum * sum * (alpha * alpha - 1.0) + length2);
    return root * root;
}

// How many of them are neither shadowed nor masked, over 4 NoL NoV: Hammon's 2017 approximation of
// the height-correlated Smith function. Likewise a fraction, so that one division serves both.
//     V = 0.5 / mix(2 NoL NoV, NoL + NoV, alpha)
vec2 V_SmithGGX(float NoV, float NoL, float alpha) {
    return vec2(0.5, mix(2.0 * NoL * NoV, NoL + NoV, alpha));
}

// pi D V NoL, as a fraction.
vec2 highlight(Surface s, float NoL, float RoL, float alpha) {
    vec2 DV = D_GGX(s.NoV, NoL, 2.0 * s.NoV * NoL - RoL, alpha) *
              V_SmithGGX(max(s.NoV, 0.02), saturate(NoL), alpha);
    return vec2(DV.x * saturate(NoL), DV.y + 1e-20);
}

// The specular reflectance over all directions: Karis's fit to the split sum's second factor. f0 is
// the reflectance seen square on.
//     reflectance = f0 A(roughness, NoV) + B(roughness, NoV)
vec3 environment_brdf(Surface s, vec3 f0) {
    vec4 fit = s.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = min(fit.x * fit.x, exp2(-9.28 * s.NoV)) * fit.x + fit.y;
    vec2 AB = vec2(-1.04, 1.04) * edge + fit.zw;
    return f0 * AB.x + AB.y;
}

// A gleam levels off as a whole, and so keeps its light's hue.
vec3 reflected(Lighting lighting, vec3 reflectance) {
    float glare = peak(lighting.gleam) * reflectance.g;
    return reflectance * (lighting.specular + lighting.gleam / (1.0 + glare / BRIGHTEST_GLEAM));
}

float shadow_tap(vec2 place, float depth) {
    return texture(shadow_map, vec4(place, 0.0, depth));
}

float tap_pair(vec2 place, float depth, vec2 offset) {
    return shadow_tap(place + offset, depth) + shadow_tap(place - offset, depth);
}

// The lit share of a disc, whose radius is in texels. No two taps cross a row or a column of texels
// together, so the map's steps do not show.
float soft_shadow(vec2 place, float depth, float radius) {
    return (tap_pair(place, depth, radius * (vec2(0.42, 0.14) / SHADOW_MAP_SIZE)) +
            tap_pair(place, depth, radius * (vec2(-0.14, 0.42) / SHADOW_MAP_SIZE)) +
            tap_pair(place, depth, radius * (vec2(0.47, 0.82) / SHADOW_MAP_SIZE)) +
            tap_pair(place, depth, radius * (vec2(-0.82, 0.47) / SHADOW_MAP_SIZE))) / 8.0;
}

// The share of the key light that gets past the shadow map and, for a lamp, its shade.
float key_share(vec3 position, vec3 normal) {
    float radius = QUALITY == QUALITY_LOW ? 1.0 : clamp(PENUMBRA / frame.shadow_texel, 1.4, 2.8);
    vec4 clip = frame.to_shadow * vec4(position + normal * ((0.8 + radius) * frame.shadow_texel), 1.0);
    vec3 place = clip.xyz / max(clip.w, 1e-4);
    float outside = saturate(dot(place.xy, place.xy) * frame.key_edge.x + frame.key_edge.y);
    vec2 at = (0.5 + 0.5 * place.xy) * frame.shadow_share;
    float depth = saturate(place.z);
    float visibility = QUALITY == QUALITY_LOW ? shadow_tap(at, depth) : soft_shadow(at, depth, radius);
    // Beyond the map a sun shines, and a lamp does not.
    return mix(visibility, 1.0 - frame.key_place.w, smoothstep(0.0, 1.0, outside));
}

void add_key_light(inout Lighting lighting, Surface s, vec3 mesh_normal) {
    vec3 offset = frame.key_place.xyz - frame.key_place.w * s.position;
    float closeness = inversesqrt(dot(offset, offset));
    float NoL = dot(s.normal, offset) * closeness;
    float strength = min(frame.key_distance2 * closeness * closeness, 16.0) * key_share(s.position, mesh_normal);
    if (QUALITY == QUALITY_LOW && strength * NoL <= 0.0) {
        return;
    }
    vec2 shine = highlight(s, NoL, dot(s.mirrored, offset) * closeness, saturate(s.alpha + 0.015));
    lighting.diffuse += frame.key_color * (strength * saturate(NoL));
    lighting.specular += frame.key_color * (strength * shine.x / shine.y);
}

// A line from a to b = a + s, as seen from the surface. NoL / distance^2, averaged along it, is
//     (N.a / |a| + N.b / |b|) / (|a| |b| + a.b)
// and the source's radius keeps that finite.
void add_line_light(inout Lighting lighting, Surface s, LightUniforms light) {
    vec3 a = light.from - s.position;
    float aa = dot(a, a) + light.radius * light.radius;
    float as = dot(a, light.span), ss = light.span_length * light.span_length;
    float Na = dot(s.normal, a), Ns = dot(s.normal, light.span);
    float Ra = dot(s.mirrored, a), Rs = dot(s.mirrored, light.span);
    float ab = aa + as;
    float over_a = inversesqrt(aa), over_b = inversesqrt(max(ab + as + ss, 1e-6));
    float over_both = over_a * over_b;
    float shade = saturate(light.shade.w - dot(light.shade.xyz, a) * over_a);
    float diffuse = shade * max(Na * over_a + (Na + Ns) * over_b, 0.0) * over_both / max(1.0 + ab * over_both, 1e-4);
    lighting.diffuse += light.color * diffuse;

    if (QUALITY == QUALITY_LOW) {
        // A plain lobe about the mirrored ray, toward the line's middle.
        float aside = 0.5 - 0.5 * (2.0 * Ra + Rs) * over_both / (over_a + over_b);
        float width = s.alpha * s.alpha + 0.004;
        lighting.gleam += light.color * (diffuse * 0.25 * width / ((aside + width) * (aside + width)));
        return;
    }
    // The highlight comes from the point of the line that is nearest to the mirrored ray.
    float t = saturate((Ra * Rs - as) / (ss - Rs * Rs + 1e-6));
    float closeness = inversesqrt(max(aa + t * (2.0 * as + t * ss), 1e-6));
    float alpha = saturate(s.alpha + 0.5 * light.radius * closeness);
    vec2 shine = highlight(s, (Na + t * Ns) * closeness, (Ra + t * Rs) * closeness, alpha);
    // It is spread along the line.
    shine *= vec2(alpha, alpha + 0.25 * light.span_length * closeness);
    lighting.gleam += light.color * (shade * closeness * closeness * shine.x / shine.y);
}

void add_moving_lights(inout Lighting lighting, Surface s) {
    if (QUALITY == QUALITY_LOW) { // a software driver is slow at loops
        if (frame.light_count > 0) add_line_light(lighting, s, frame.lights[0]);
        if (frame.light_count > 1) add_line_light(lighting, s, frame.lights[1]);
        if (frame.light_count > 2) add_line_light(lighting, s, frame.lights[2]);
        return;
    }
    [[dont_unroll]] for (int i = 0; i < frame.light_count; i++) {
        add_line_light(lighting, s, frame.lights[i]);
    }
}

// The light that falls on a surface from the lesser lights.
vec3 fill_light(Surface s) {
    vec3 light = vec3(0.0);
    [[dont_unroll]] for (int i = 0; i < frame.fill_count; i++) {
        FillUniforms fill = frame.fills[i];
        vec3 offset = fill.position - s.position;
        float closeness = inversesqrt(dot(offset, offset) + fill.radius2);
        float shade = saturate(fill.shade.w - dot(fill.shade.xyz, offset) * closeness);
        light += fill.color * (saturate(dot(s.normal, offset) * closeness) * closeness * closeness * shade);
    }
    return light;
}

// Rows of bright panes high on four walls, blurred by roughness: a cheap stand-in for the room.
float window_panes(vec3 direction, float blur) {
    vec2 level = abs(direction.xz);
    vec2 on_wall = vec2(min(level.x, level.y), direction.y) / (max(level.x, level.y) + 1e-3);
    vec2 outside = abs(on_wall - vec2(0.42, 0.72)) - vec2(0.24, 0.3);
    vec2 pane = 1.0 - smoothstep(-blur, blur, outside);
    return pane.x * pane.y * (1.0 - 0.8 * saturate(blur));
}

// The baked light on a surface, and its occlusion. Each probe is an ambient cube: it has a value for
// each of six directions, and the three that the normal leans toward are blended by its squares.
vec4 baked_light(vec3 position, vec3 normal) {
    // The six faces are stacked along y.
    const vec3 CELL = 1.0 / vec3(PROBES_ACROSS, 6 * PROBES_HIGH, PROBES_ACROSS);
    vec3 at = position * frame.probe_scale + frame.probe_offset + PROBE_LIFT * CELL * normal;
    at.y = clamp(at.y, 0.5 * CELL.y, (PROBES_HIGH - 0.5) * CELL.y);
    vec3 rows = at.y + mix(vec3(0.0, 2.0, 4.0) / 6.0, vec3(1.0, 3.0, 5.0) / 6.0, lessThan(normal, vec3(0.0)));
    vec3 weights = normal * normal;
    // A wall or a floor needs only one, and a software driver is slow at each.
    bvec3 needed = greaterThan(weights, vec3(0.005));
    vec4 light = vec4(0.0);
    if (QUALITY > QUALITY_LOW || needed.x) light += weights.x * textureLod(probes, vec3(at.x, rows.x, at.z), 0.0);
    if (QUALITY > QUALITY_LOW || needed.y) light += weights.y * textureLod(probes, vec3(at.x, rows.y, at.z), 0.0);
    if (QUALITY > QUALITY_LOW || needed.z) light += weights.z * textureLod(probes, vec3(at.x, rows.z, at.z), 0.0);
    return light;
}

// The fixed props' picture where the mirrored ray leaves their box, and the sky behind them.
vec3 mirrored_surroundings(Surface s) {
    if (QUALITY == QUALITY_LOW) {
        return sky_gradient(s.mirrored.y, 0.02 + 1.5 * s.alpha) +
               frame.windows * window_panes(s.mirrored, 0.03 + 3.0 * s.alpha);
    }
    vec3 walls = mix(frame.baked.room_high, frame.baked.room_low, lessThan(s.mirrored, vec3(0.0)));
    vec3 reach = abs(walls - s.position) / (abs(s.mirrored) + 1e-4);
    vec3 hit = s.position + s.mirrored * min(reach.x, min(reach.y, reach.z));
    float blur = 9.0 * s.roughness - 0.6;
    vec4 props = textureLod(room, hit - frame.baked.room_eye, blur);
    return props.rgb + (1.0 - props.a) * textureLod(sky_map, vec3(sky_map_place(s.mirrored), 0.0), blur).rgb;
}

Lighting fixed_light(Surface s) {
    vec4 baked = baked_light(s.position, s.normal);
    if (QUALITY > QUALITY_LOW) {
        baked.rgb += fill_light(s);
    }
    float open = 1.0 - baked.a;
    vec3 ambient = frame.ambient + frame.ambient_up * saturate(s.normal.y) + frame.ambient_down * saturate(-s.normal.y);
    // The rougher a surface is, the more its sheen is like the light that falls on it.
    return Lighting(ambient * open + baked.rgb, mirrored_surroundings(s) * open + baked.rgb * s.roughness, vec3(0.0));
}
