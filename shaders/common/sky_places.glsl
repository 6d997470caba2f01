// What sky.vert and the skies' fragment shaders share.

// Whether this pipeline draws the sky map, for polished things to mirror, and not a view.
layout(constant_id = 1) const bool MAPPING = false;

// A small moon astern, where there would be little else.
const vec3 MOON_DIRECTION = normalize(vec3(-0.62, 0.34, 0.7));
const float MOON_RADIUS = 0.07;

// Axes with z along `pole`, and x as near to `toward` as it can be.
mat3 axes_about(vec3 pole, vec3 toward) {
    vec3 y = normalize(cross(pole, toward) + 1e-6);
    return mat3(cross(y, pole), y, pole);
}
