#version 450
#extension GL_EXT_multiview : require
// Stretches a quad over one segment of a ribbon, as this eye sees it, at the segment's own depth.
#include "frame.glsl"
#include "corners.glsl"

struct Stroke {
    vec4 from, to, from_color, to_color, style;
};
layout(set = 0, binding = 4) readonly buffer Strokes {
    Stroke strokes[];
};

layout(location = 0) out vec2 offset;     // from the segment's start, in pixels: along, across
layout(location = 1) flat out vec4 shape; // radius at each end and length, in pixels; whole ribbon
layout(location = 2) flat out vec4 from_color;
layout(location = 3) flat out vec4 to_color;
layout(location = 4) flat out vec2 depths;

const float THINNEST = 0.7; // pixels of radius: any less and it would shimmer

struct End {
    vec2 pixel;
    float depth, radius;
    vec4 color;
};

// `place` is in the view's frame, with the radius in w.
End project(vec4 place, vec4 color, float min_angle) {
    float depth = max(-place.z, NEAR);
    float radius = focal_length() * max(place.w / depth, min_angle);
    float dimmed = min(radius / THINNEST, 1.0) * clarity(length(place.xyz));
    // Half its glow is in front of its axis, so it is not cut off by what it touches.
    float front = max(depth - min(1.5 * place.w, 0.25 * depth), NEAR);
    return End(focal_length() * place.xy / depth, front, max(radius, THINNEST), color * dimmed);
}

void main() {
    Stroke stroke = strokes[quad_index()];
    mat4 view = frame.eyes[gl_ViewIndex].view;
    vec4 p = vec4((view * vec4(stroke.from.xyz, 1.0)).xyz, stroke.from.w);
    vec4 q = vec4((view * vec4(stroke.to.xyz, 1.0)).xyz, stroke.to.w);

    // Keep the part that is in front of the eye.
    float crossing = saturate((p.z + NEAR) / (p.z != q.z ? p.z - q.z : 1.0));
    vec2 kept = vec2(p.z > -NEAR ? crossing : 0.0, q.z > -NEAR ? crossing : 1.0);
    End a = project(mix(p, q, kept.x), mix(stroke.from_color, stroke.to_color, kept.x), stroke.style.x);
    End b = project(mix(p, q, kept.y), mix(stroke.from_color, stroke.to_color, kept.y), stroke.style.x);

    float span = distance(a.pixel, b.pixel);
    vec2 along = span > 1e-4 ? (b.pixel - a.pixel) / span : vec2(1.0, 0.0);
    // Reach as far as the bell curve can be seen: farther for a brighter ribbon.
    vec4 brightest = max(a.color, b.color);
    float radii = sqrt(clamp(log(600.0 * max(peak(brightest.rgb), brightest.a) + 1e-9), 2.5, 10.0));
    float widest = max(a.radius, b.radius);
    vec2 corner = quad_corner();
    float overhang = (stroke.style.y > 0.0 ? radii : 1.7) * widest;
    offset = vec2(corner.x < 0.0 ? -overhang : span + overhang, corner.y * radii * widest);

    vec2 pixel = a.pixel + offset.x * along + offset.y * vec2(-along.y, along.x);
    vec4 lens = frame.eyes[gl_ViewIndex].lens;
    gl_Position = vec4(lens.xy * pixel / focal_length() + lens.zw, NEAR / (corner.x < 0.0 ? a.depth : b.depth), 1.0);
    if (min(p.z, q.z) > -NEAR) {
        gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
    }
    shape = vec4(a.radius, b.radius, span, stroke.style.y);
    from_color = a.color;
    to_color = b.color;
    depths = vec2(a.depth, b.depth);
}
