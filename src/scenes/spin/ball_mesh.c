#include "scenes/spin/spin.h"

#define GOLDEN_RATIO 1.618034f
#define GOLDEN_ANGLE 2.399963f

enum { ICOSAHEDRON_CORNERS = 12, PANEL_CELLS = 6, DIMPLES = 220 };

static const Material white_resin = {{{0.86f, 0.84f, 0.76f}}, 0.12f, .keeps_color = true};

Prop *ball_begin(Stage *stage, const BodyDef *body) {
    Prop *ball = prop_begin(stage, body);
    ball->body.grabbable = true;
    ball->look.scale = glms_vec3_fill(body->shape.radius);
    ball->pen.trim = true; /* seams and dimples are too shallow to roll on */
    mesh_collider(&ball->pen, body->shape);
    return ball;
}

/* The point of the unit sphere for a surface's (u, v), with its poles on y. */
static vec3s globe(float u, float v) {
    const float latitude = (v - 0.5f) * GLM_PIf;
    return V3(cosf(latitude) * sinf(u * TAU), sinf(latitude), cosf(latitude) * cosf(u * TAU));
}

/* A round mark of angular radius `angle`, just proud of the ball. */
static void spot(MeshPen *pen, vec3s direction, float angle) {
    mesh_zone(pen, VEC3_ZERO, glms_vec3_normalize(direction), 1.004f, GLM_PI_2f - angle, GLM_PI_2f);
}

/* A sewn panel, between a lower and an upper edge of three points each. */
typedef struct BallPanel {
    vec3s lower[3], upper[3];
} BallPanel;

static vec3s along_edge(const vec3s edge[3], float u) {
    return u < 0.5f ? glms_vec3_lerp(edge[0], edge[1], 2 * u)
                    : glms_vec3_lerp(edge[1], edge[2], 2 * u - 1);
}

static vec3s panel_point(float u, float v, Material *material, const void *user) {
    (void)material;
    const BallPanel *panel = user;
    const vec3s flat = glms_vec3_lerp(along_edge(panel->lower, u), along_edge(panel->upper, u), v);
    const bool seam = fminf(fminf(u, 1 - u), fminf(v, 1 - v)) < 0.01f;
    return glms_vec3_scale_as(flat, seam ? 0.988f : 1.0f);
}

static vec3s icosahedron_corner(int index) {
    vec3s corner = VEC3_ZERO;
    corner.raw[index / 4] = index % 2 == 0 ? 1.0f : -1.0f;
    corner.raw[(index / 4 + 1) % 3] = index % 4 < 2 ? GOLDEN_RATIO : -GOLDEN_RATIO;
    return corner;
}

/* Whether three corners of the icosahedron, whose edges are 2 long, make an anticlockwise face. */
static bool is_face(vec3s a, vec3s b, vec3s c) {
    const float perimeter =
        glms_vec3_distance(a, b) + glms_vec3_distance(b, c) + glms_vec3_distance(c, a);
    return fabsf(perimeter - 6.0f) < 0.01f && glms_vec3_dot(a, glms_vec3_cross(b, c)) > 0.0f;
}

static vec3s third(vec3s from, vec3s to) {
    return glms_vec3_lerp(from, to, 1.0f / 3.0f);
}

/* The pentagon left by cutting off `corner`, one of whose edges runs to `neighbour`. */
static BallPanel pentagon(vec3s corner, vec3s neighbour) {
    vec3s p[5];
    for (int i = 0; i < COUNT(p); i++) {
        p[i] = glms_vec3_rotate(third(corner, neighbour), TAU * (float)i / 5.0f, corner);
    }
    return (BallPanel){{p[0], glms_vec3_center(p[0], p[1]), p[1]}, {p[4], p[3], p[2]}};
}

/* A truncated icosahedron: a hexagon for each face and a pentagon for each corner. */
void ball_mesh_soccer(MeshPen *pen) {
    const Material white = {{{0.85f, 0.85f, 0.82f}}, .roughness = 0.35f};
    const Material black = {{{0.012f, 0.014f, 0.03f}}, .roughness = 0.35f};
    const Material orange = {{{0.85f, 0.16f, 0.02f}}, .roughness = 0.35f};
    pen->material = black;
    pen->sides = 16;
    mesh_sphere(pen, VEC3_ZERO, 0.96f); /* the bladder, which is all that shows through a seam */
    for (int i = 0; i < ICOSAHEDRON_CORNERS; i++) {
        const vec3s a = icosahedron_corner(i);
        vec3s neighbour = a;
        pen->material = white;
        for (int pair = 0; pair < ICOSAHEDRON_CORNERS * ICOSAHEDRON_CORNERS; pair++) {
            const int j = pair / ICOSAHEDRON_CORNERS;
            const int k = pair % ICOSAHEDRON_CORNERS;
            const vec3s b = icosahedron_corner(j);
            const vec3s c = icosahedron_corner(k);
            if (!is_face(a, b, c)) {
                continue;
            }
            neighbour = b;
            if (i < j && i < k) {
                const BallPanel hexagon = {{third(a, b), third(b, a), third(b, c)},
                                           {third(a, c), third(c, a), third(c, b)}};
                mesh_surface(pen, 2 * PANEL_CELLS, PANEL_CELLS, panel_point, &hexagon);
            }
        }
        /* Two odd panels break the symmetry, so that a turn of 72 degrees still shows. */
        pen->material = i == 0 || i == 3 ? orange : black;
        const BallPanel cap = pentagon(a, neighbour);
        mesh_surface(pen, 2 * PANEL_CELLS, PANEL_CELLS, panel_point, &cap);
    }
}

/* `user` is the dimples' centres. */
static vec3s dimpled_point(float u, float v, Material *material, const void *user) {
    (void)material;
    const float dimple_radius = 0.112f;
    const vec3s *centres = user;
    const vec3s point = globe(u, v);
    float nearest = dimple_radius * dimple_radius;
    for (int i = 0; i < DIMPLES; i++) {
        nearest = fminf(nearest, glms_vec3_distance2(point, centres[i]));
    }
    return glms_vec3_scale(point, 0.984f + 0.016f * nearest / (dimple_radius * dimple_radius));
}

void ball_mesh_golf(MeshPen *pen) {
    vec3s centres[DIMPLES]; /* a Fibonacci spiral spreads them evenly */
    for (int i = 0; i < DIMPLES; i++) {
        const float y = 1.0f - (2.0f * (float)i + 1.0f) / DIMPLES;
        const float across = sqrtf(1.0f - y * y);
        const float angle = GOLDEN_ANGLE * (float)i;
        centres[i] = V3(across * cosf(angle), y, across * sinf(angle));
    }
    pen->material = (Material){{{0.9f, 0.9f, 0.88f}}, .roughness = 0.25f};
    pen->sides = 24;
    mesh_sphere(pen, VEC3_ZERO, 0.982f);
    pen->levels = 1;
    mesh_surface(pen, 128, 64, dimpled_point, centres);
    pen->levels = MESH_LEVELS;
    pen->sides = 40;
    pen->material.color = V3(0.7f, 0.03f, 0.02f);
    mesh_zone(pen, VEC3_ZERO, VEC3_UP, 1.004f, -0.11f, 0.11f);
    pen->material.color = V3(0.01f, 0.01f, 0.015f);
    spot(pen, V3(0.0f, 1.0f, 0.9f), 0.24f);
}

void ball_mesh_cue(MeshPen *pen) {
    pen->material = white_resin;
    pen->sides = 40;
    mesh_sphere(pen, VEC3_ZERO, 1.0f);
    pen->material.color = V3(0.7f, 0.02f, 0.02f);
    pen->sides = 16;
    for (int face = 0; face < 6; face++) {
        vec3s direction = VEC3_ZERO;
        direction.raw[face / 2] = face % 2 == 0 ? 1.0f : -1.0f;
        spot(pen, direction, 0.2f);
    }
}

void ball_mesh_pool(MeshPen *pen, bool striped) {
    const float edge = 0.58f; /* the latitude at which a stripe ends */
    const Material colored = {{{1.0f, 1.0f, 1.0f}}, .roughness = white_resin.roughness};
    pen->sides = 40;
    pen->material = colored;
    mesh_zone(pen, VEC3_ZERO, VEC3_UP, 1.0f, -edge, edge);
    pen->material = striped ? white_resin : colored;
    mesh_zone(pen, VEC3_ZERO, VEC3_UP, 1.0f, edge, GLM_PI_2f);
    mesh_zone(pen, VEC3_ZERO, VEC3_UP, 1.0f, -GLM_PI_2f, -edge);
    pen->material = white_resin;
    pen->sides = 24;
    spot(pen, V3(0, 0, 1), 0.42f);
    spot(pen, V3(0, 0, -1), 0.42f);
}

static vec3s marbled_point(float u, float v, Material *material, const void *user) {
    (void)user;
    const vec3s point = globe(u, v);
    const float swirl = noise2(5, 1.6f * point.x + point.z, 1.6f * point.y - point.z);
    const float vein = 0.5f + 0.5f * sinf(7.0f * swirl + 3.0f * point.y);
    material->color =
        glms_vec3_lerp(V3(0.01f, 0.015f, 0.13f), V3(0.02f, 0.12f, 0.6f), vein * vein * vein);
    return point;
}

void ball_mesh_bowling(MeshPen *pen) {
    pen->material.roughness = 0.1f;
    mesh_surface(pen, 64, 40, marbled_point, NULL);
    const vec3s holes[] = {{{-0.2f, 1.0f, 0.05f}}, {{0.2f, 1.0f, 0.05f}}, {{0.0f, 0.65f, 0.76f}}};
    pen->sides = 20;
    pen->material = (Material){{{0.002f, 0.002f, 0.002f}}, .roughness = 1.0f};
    for (int i = 0; i < COUNT(holes); i++) {
        spot(pen, holes[i], 0.13f);
    }
    /* Coaches put tape on a ball to watch its axis move. */
    pen->material = (Material){{{0.95f, 0.6f, 0.05f}}, .roughness = 0.3f};
    pen->sides = 80;
    mesh_zone(pen, VEC3_ZERO, glms_vec3_normalize(V3(0, 1, 0.45f)), 1.01f, -0.06f, 0.06f);
}

void ball_mesh_pit(MeshPen *pen) {
    const float edge = 1.05f; /* the latitude at which the cap begins */
    pen->sides = 16;
    pen->fewest_sides = 6;
    pen->material = (Material){{{1.0f, 1.0f, 1.0f}}, .roughness = 0.7f};
    mesh_zone(pen, VEC3_ZERO, VEC3_UP, 1.0f, -GLM_PI_2f, edge);
    pen->material = (Material){{{0.16f, 0.07f, 0.0f}}, .roughness = 0.7f, .keeps_color = true};
    mesh_zone(pen, VEC3_ZERO, VEC3_UP, 1.0f, edge, GLM_PI_2f);
}
