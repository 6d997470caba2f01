// What every shader knows about the frame. src/render/uniforms.h has the same layout.

// 0, 1 or 2 for low, medium or high. Each level has pipelines of its own, so branches on it are free.
layout(constant_id = 0) const int QUALITY = 2;

const float PI = 3.14159265;
const float NEAR = 0.05;

struct Eye {
    mat4 view;
    mat4 view_projection;
    vec4 position;
    vec4 lens; // a point (x, y, -1) of the view is at lens.xy * (x, y) + lens.zw on the screen
};

struct Light {
    vec4 from;   // and the source's radius
    vec4 span;   // and its length
    vec4 color;
    vec4 facing; // w is 1 if it shines all round
};

layout(set = 0, binding = 0) uniform Frame {
    Eye eyes[2];
    mat4 to_shadow;
    vec4 screen;        // the pixels being drawn, and their share of the image's width and height
    vec4 key_direction; // and the width of a shadow texel in metres
    vec4 key_color;     // and the share of the shadow map in use
    vec4 key_position;  // of a lamp, and its squared distance from its focus; zero for a sun
    vec4 zenith, horizon, ground, windows;
    vec4 fog;           // colour and density
    vec4 sun_disc;
    vec4 cloud;         // cover, height, drift
    vec4 cloud_lit, cloud_shaded;
    vec4 flash;         // position and radius
    vec4 flash_color;
    vec4 galaxy_pole;
    vec4 planet;        // direction and angular radius
    float brightness;   // 1, or less in a fade
    int light_count;
    Light lights[16];
} frame;

vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float peak(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// The share of light that crosses this much air.
float clarity(float range) {
    return exp(-frame.fog.w * range);
}

// The colour of the surroundings at a height from -1 (straight down) to 1, with a soft horizon.
vec3 sky_gradient(float up, float softness) {
    float lift = 1.0 - saturate(up);
    vec3 above = mix(frame.zenith.rgb, frame.horizon.rgb, lift * lift * lift);
    return mix(frame.ground.rgb, above, smoothstep(-softness, softness, up));
}
