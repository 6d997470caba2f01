/* The free top, by splitting (Touma and Wisdom; McLachlan).
 *
 * Its energy is that of a sphere, plus a term for each of two principal axes. Each term alone is a
 * plain rotation, which is taken exactly. So the angular momentum never changes, and the energy
 * wavers but does not drift, as it does with either form of Euler's method. The sums are in double
 * precision: in single, rounding alone adds up to a tenth of a percent in a minute. */
#include "physics/state.h"

typedef struct Quaternion {
    double v[3], w;
} Quaternion;

static Quaternion product(Quaternion a, Quaternion b) {
    Quaternion out = {.w = a.w * b.w};
    for (int k = 0; k < 3; k++) {
        const int p = (k + 1) % 3, q = (k + 2) % 3;
        out.v[k] = a.w * b.v[k] + b.w * a.v[k] + a.v[p] * b.v[q] - a.v[q] * b.v[p];
        out.w -= a.v[k] * b.v[k];
    }
    return out;
}

static Quaternion conjugate(Quaternion q) {
    return (Quaternion){{-q.v[0], -q.v[1], -q.v[2]}, q.w};
}

/* A vector is a quaternion with no w. */
static Quaternion rotated(Quaternion q, Quaternion vector) {
    return product(product(q, vector), conjugate(q));
}

static Quaternion unit_from(versors q) {
    const double x = (double)q.x, y = (double)q.y, z = (double)q.z, w = (double)q.w;
    const double scale = 1.0 / sqrt(x * x + y * y + z * z + w * w);
    return (Quaternion){{x * scale, y * scale, z * scale}, w * scale};
}

/* Turns the principal frame about one of its own axes, and the momentum in it the other way. */
static void turn_about(Quaternion *frame, Quaternion *momentum, int axis, double rate) {
    const double half = 0.5 * rate * momentum->v[axis];
    Quaternion turn = {.w = cos(half)};
    turn.v[axis] = sin(half);
    *frame = product(*frame, turn);
    *momentum = rotated(conjugate(turn), *momentum);
}

void top_advance(const Body *body, versors *orientation, vec3s *spin, float seconds) {
    const Quaternion axes = unit_from(body->axes);
    Quaternion frame = product(unit_from(*orientation), axes);
    Quaternion momentum = rotated(
        conjugate(frame), (Quaternion){{(double)spin->x, (double)spin->y, (double)spin->z}});
    double rates[3]; /* the angle turned for a unit of momentum */
    int middle = 0;
    for (int k = 0; k < 3; k++) {
        const float *moments = body->moments.raw;
        momentum.v[k] *= (double)moments[k];
        rates[k] = (double)seconds / (double)moments[k];
        middle = (moments[k] - moments[(k + 1) % 3]) * (moments[k] - moments[(k + 2) % 3]) <= 0.0f
                     ? k
                     : middle;
    }
    const int p = (middle + 1) % 3, q = (middle + 2) % 3;
    turn_about(&frame, &momentum, p, 0.5 * (rates[p] - rates[middle]));
    turn_about(&frame, &momentum, q, rates[q] - rates[middle]);
    turn_about(&frame, &momentum, p, 0.5 * (rates[p] - rates[middle]));

    const double *m = momentum.v, size = sqrt(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
    if (size > 0.0) {
        const double half = 0.5 * size * rates[middle], share = sin(half) / size;
        frame = product(frame, (Quaternion){{m[0] * share, m[1] * share, m[2] * share}, cos(half)});
    }
    Quaternion own_spin = {0};
    for (int k = 0; k < 3; k++) {
        own_spin.v[k] = m[k] / (double)body->moments.raw[k];
    }
    const Quaternion turned = product(frame, conjugate(axes)), out = rotated(frame, own_spin);
    *orientation =
        (versors){{(float)turned.v[0], (float)turned.v[1], (float)turned.v[2], (float)turned.w}};
    *spin = V3((float)out.v[0], (float)out.v[1], (float)out.v[2]);
}
