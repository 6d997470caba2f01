#version 450
#extension GL_EXT_multiview : require
// Stars and a galaxy, which depend on direction alone and so have no parallax. The sky map has the
// planet in place of the stars.
#include "common/sky.glsl"
#include "common/planet.glsl"

// The least radius of a star, in pixels. A bell curve this wide sums to the same light wherever it
// falls between the pixels, so the stars hold steady as the head turns.
const float STAR_PIXELS = 0.85;

// Where a direction meets a cube, whose faces carry the stars.
struct CubePoint {
    vec2 place;   // from -1 to 1
    float face;   // a number for each
    // A small step d over the face spans an angle whose square is shrink^2 (d.d - (d.aside)^2).
    float shrink;
    vec2 aside;
};

CubePoint on_cube(vec3 direction) {
    vec3 lean = abs(direction);
    float most = peak(lean);
    vec4 turned = lean.x == most ? vec4(direction.yzx, 0.0) : lean.y == most ? vec4(direction.xzy, 1.0) : vec4(direction, 2.0);
    return CubePoint(turned.xy / most, 1000.0 + 450.0 * turned.w + 222.0 * sign(turned.z), most, turned.xy);
}

// One star in each cell of a grid on the cube, `cells` from the middle of a face to its edge. Most
// are faint, and a few are large: `size` is the radius of the largest. Returns its light, and that
// times its blueness.
vec2 stars(CubePoint point, float cells, float size, float brightest) {
    vec2 place = point.place * cells;
    vec4 chance = hash4(floor(place) + point.face);
    // Most cells are empty, or the grid would show.
    float rank = saturate(3.0 * chance.z - 2.0);
    rank *= 0.15 + 0.85 * rank * rank * rank;
    float radius = size * (0.4 + 0.6 * rank * rank);
    float sharpness = 1.0 / max(radius, STAR_PIXELS * pixel_angle());

    // A star stays near enough to the middle of its cell to fit in it.
    vec2 in_cell = fract(place) - 0.5;
    vec2 off = (in_cell - 0.62 * (chance.xy - 0.5)) * (point.shrink * sharpness / cells);
    float radial = dot(off, point.aside);
    float fits = saturate(10.0 - 20.0 * max(abs(in_cell.x), abs(in_cell.y)));
    // It is dimmed as it is widened, though by less than in proportion: a small picture should
    // still have stars.
    float light = brightest * rank * fits * exp(radial * radial - dot(off, off)) * radius * sharpness;
    return vec2(light, light * saturate(1.7 * chance.w));
}

// A band of unresolved stars with a warm bulge ahead, lanes of dust, and wisps of glowing gas.
vec3 galaxy(vec3 direction) {
    vec3 place = direction * axes_about(frame.space.galaxy_pole, vec3(0.05, 0.3, -1.0));
    // The stereographic projection has no seam, and stretches the band evenly.
    vec2 chart = place.xy / (1.0 + max(place.z, -0.9));
    vec4 broad = fractal_noise(0.55 * chart);
    vec4 fine = QUALITY == QUALITY_LOW ? broad.wxyz : fractal_noise(1.7 * chart + 0.12 * broad.zw);

    float height = place.z + 0.16 * (broad.x - 0.5);
    float bulge = exp(7.0 * (place.x - 1.0));
    float spread = height * height / (0.007 + 0.014 * bulge);
    float band = 1.0 / ((1.0 + spread) * (1.0 + 0.25 * spread));
    float clumps = saturate(2.2 * (broad.y + fine.x) - 1.55);
    vec3 light = mix(vec3(0.036, 0.046, 0.088), vec3(0.17, 0.125, 0.09), bulge * band) * (0.35 + clumps);
    light += vec3(0.09, 0.016, 0.05) * smoothstep(0.55, 0.8, fine.z) * clumps;

    float lane = saturate(1.0 - 7.0 * abs(place.z + 0.3 * (broad.z - 0.5) - 0.01));
    float dust = smoothstep(0.5, 0.95, 0.42 * lane + 0.6 * fine.y + 0.35 * broad.w);
    return band * light * mix(vec3(1.0), vec3(0.13, 0.085, 0.07), dust) + vec3(0.0012, 0.0017, 0.004);
}

void main() {
    vec3 direction = sight();
    vec3 glow = galaxy(direction);
    if (MAPPING) {
        vec4 world = planet(direction);
        // The Environment's light stands for the stars, and keeps steel from going black.
        color = vec4(world.rgb + (1.0 - world.a) * (glow + sky_gradient(direction.y, 0.5)), 1.0);
        return;
    }
    CubePoint point = on_cube(direction);
    vec2 light = stars(point, 19.0, 0.0014, 1.8);
    if (QUALITY > QUALITY_LOW) {
        // Fainter stars crowd toward the galaxy. Their cells are small, and so need small pixels.
        float crowd = 0.3 + 25.0 * glow.g;
        light += stars(point, 5.0, 0.0023, 3.0);
        light += stars(point, 47.0, 0.0008, 0.75 * crowd * saturate((0.0035 - pixel_angle()) / 0.0015));
        light += stars(point, 101.0, 0.0006, 0.3 * crowd * saturate((0.0018 - pixel_angle()) / 0.0008));
    }
    const vec3 WARM = vec3(1.0, 0.72, 0.5), BLUE = vec3(0.66, 0.8, 1.0);
    color = dithered(glow + WARM * light.x + (BLUE - WARM) * light.y, gl_FragCoord.xy);
}
