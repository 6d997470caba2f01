// Light on a surface: Lambert diffuse and GGX highlights, from the key light, the moving lights and
// the surroundings. The line light and the fit for reflected surroundings follow Brian Karis, "Real
// Shading in Unreal Engine 4" and "Physically Based Shading on Mobile".

layout(set = 0, binding = 1) uniform sampler2DArrayShadow shadow_map;

struct Surface {
    vec3 position, normal, to_eye, mirrored;
    vec3 diffuse, specular;
    float roughness, alpha; // alpha is roughness squared
    float facing;           // the cosine between the normal and the eye
};

// The GGX highlight, times the cosine at the light, for light of unit strength.
vec3 highlight(Surface s, vec3 to_light, float alpha) {
    vec3 halfway = normalize(to_light + s.to_eye);
    float lit = saturate(dot(s.normal, to_light));
    float aligned = saturate(dot(s.normal, halfway));
    float spread = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    float visible = 0.5 / (mix(2.0 * lit * s.facing, lit + s.facing, alpha) + 1e-4);
    float graze = 1.0 - saturate(dot(halfway, s.to_eye));
    float fresnel = graze * graze * graze * graze * graze * (1.0 - s.roughness);
    return mix(s.specular, vec3(1.0), fresnel) * (spread * spread * visible * lit);
}

float shadow_tap(vec2 place, float depth) {
    return texture(shadow_map, vec4(place, 0.0, depth));
}

// The lit share of a square three texels wide. It overlaps four texels each way, with weights of
// 1 - f, 1, 1 and f, and a tap placed between two of them reads both in that proportion.
float soft_shadow(vec3 place) {
    float size = float(textureSize(shadow_map, 0).x);
    vec2 f = fract(place.xy * size - 0.5);
    vec2 near = 2.0 - f;
    vec2 far = 1.0 + f;
    vec2 a = place.xy + (1.0 / near - far) / size;
    vec2 b = place.xy + (f / far + 1.0 - f) / size;
    return (near.y * (near.x * shadow_tap(a, place.z) + far.x * shadow_tap(vec2(b.x, a.y), place.z)) +
            far.y * (near.x * shadow_tap(vec2(a.x, b.y), place.z) + far.x * shadow_tap(b, place.z))) / 9.0;
}

// The share of the key light that gets past the shadow map and, for a lamp, its shade.
float key_share(vec3 position, vec3 normal) {
    vec4 clip = frame.to_shadow * vec4(position + normal * (1.8 * frame.key_direction.w), 1.0);
    vec3 place = clip.xyz / max(clip.w, 1e-4);
    float from_centre = length(place.xy);
    place.xy = clamp(0.5 + 0.5 * place.xy, 0.004, 0.996) * frame.key_color.w;
    place.z = min(place.z, 1.0);

    float lit = QUALITY == 0 ? shadow_tap(place.xy, place.z) : soft_shadow(place);
    bool lamp = frame.key_position.w > 0.0;
    return lamp ? lit * (1.0 - smoothstep(0.45, 1.0, from_centre)) * step(0.0, clip.w)
                : mix(lit, 1.0, smoothstep(0.9, 0.99, from_centre));
}

vec3 key_light(Surface s, vec3 mesh_normal) {
    bool lamp = frame.key_position.w > 0.0;
    vec3 offset = frame.key_position.xyz - s.position;
    vec3 to_light = lamp ? normalize(offset) : frame.key_direction.xyz;
    float strength = lamp ? min(frame.key_position.w / dot(offset, offset), 16.0) : 1.0;
    vec3 returned = s.diffuse * saturate(dot(s.normal, to_light)) +
                    highlight(s, to_light, min(s.alpha + 0.015, 1.0));
    return returned * frame.key_color.rgb * (strength * key_share(s.position, mesh_normal));
}

vec3 moving_light(Surface s, Light light) {
    vec3 a = light.from.xyz - s.position;
    vec3 b = a + light.span.xyz;
    float radius2 = light.from.w * light.from.w;
    float reach_a = sqrt(dot(a, a) + radius2);
    float reach_b = sqrt(dot(b, b) + radius2);
    float diffuse = max(dot(s.normal, a) / reach_a + dot(s.normal, b) / reach_b, 0.0) /
                    (reach_a * reach_b + dot(a, b) + radius2);

    float shade = smoothstep(0.1, 0.85, light.facing.w - dot(light.facing.xyz, a) / reach_a);
    if (QUALITY == 0) {
        // A plain lobe about the mirrored ray, toward the line's middle, at a third of the cost.
        float aside = 0.5 - 0.5 * dot(s.mirrored, a + b) / (reach_a + reach_b);
        float width = s.alpha * s.alpha + 0.004;
        float lobe = 0.25 * width / ((aside + width) * (aside + width));
        return (s.diffuse + s.specular * lobe) * light.color.rgb * (diffuse * shade);
    }

    // The highlight comes from the point of the line that is nearest to the mirrored ray.
    float along = dot(s.mirrored, light.span.xyz);
    float t = (dot(s.mirrored, a) * along - dot(a, light.span.xyz)) /
              (light.span.w * light.span.w - along * along + 1e-6);
    vec3 nearest = a + saturate(t) * light.span.xyz;
    float closeness = inversesqrt(dot(nearest, nearest) + radius2);
    float alpha = min(s.alpha + 0.5 * light.from.w * closeness, 1.0);
    float share = alpha / (alpha + 0.25 * light.span.w * closeness);
    vec3 gleam = highlight(s, nearest * closeness, alpha) * (share * closeness * closeness);
    return (s.diffuse * diffuse + gleam) * light.color.rgb * shade;
}

// Rows of bright panes high on four walls, blurred by roughness.
float window_panes(vec3 direction, float blur) {
    vec2 level = abs(direction.xz);
    vec2 on_wall = vec2(min(level.x, level.y), direction.y) / (max(level.x, level.y) + 1e-3);
    vec2 outside = abs(on_wall - vec2(0.42, 0.72)) - vec2(0.24, 0.3);
    vec2 pane = 1.0 - smoothstep(-blur, blur, outside);
    return pane.x * pane.y * (1.0 - 0.8 * saturate(blur));
}

vec3 surroundings(Surface s) {
    vec3 around = frame.horizon.rgb * 0.4 + mix(frame.ground.rgb, frame.zenith.rgb, 0.5 + 0.5 * s.normal.y) * 0.6;
    around = mix(around, frame.ground.rgb, 0.6 * saturate(-s.normal.y));
    vec3 mirrored = sky_gradient(s.mirrored.y, 0.02 + 1.5 * s.alpha) +
                    frame.windows.rgb * window_panes(s.mirrored, 0.03 + 3.0 * s.alpha);

    // Indoors the floor is lit near by and dark toward the walls, which gives a polished ball its form.
    float below = saturate(-s.mirrored.y);
    float pool = 0.3 + 2.6 * smoothstep(0.3 - s.alpha, 0.85, below);
    mirrored *= mix(1.0, pool, step(1e-3, frame.windows.b) * saturate(12.0 * below) * (1.0 - s.roughness));

    vec4 fit = s.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = min(fit.x * fit.x, exp2(-9.28 * s.facing)) * fit.x + fit.y;
    vec2 response = vec2(-1.04, 1.04) * edge + fit.zw;
    return s.diffuse * around + mirrored * (s.specular * response.x + response.y);
}
