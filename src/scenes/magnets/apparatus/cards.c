/* A card's picture is also its test: a cluster is that shape if as many of its magnets, and of its
 * steel balls, touch one other, two others and so on. */
#include <string.h>

#include "scenes/magnets/balls/balls.h"

#define CARD_SIZE V3(0.15f, 0.115f, 0.003f)
#define PICTURE_RADIUS 0.036f
#define PICTURE_Y 0.015f
#define LARGEST_BALL 0.028f /* its diameter in a picture, m */
#define PICTURE_SHADE 0.25f /* of a real ball's colours, so that it is not taken for one */
#define TOUCHING 1.06f      /* diameters between centres */
#define GLOW_SECONDS 1.5f

enum { MOST_BALLS = 14, LOOK_STEPS = 40, DISC_CORNERS = 11 };

/* Balls in a row, along a circle that `round` of them would close. */
static const struct {
    const char *name;
    int count, round;
    bool steel_ends, centre;
    float x; /* along the back rim */
} shapes[CARD_COUNT] = {
    [CARD_DUMBBELL] = {"Dumbbell", 3, 1000, .steel_ends = true, .x = -0.6f},
    [CARD_SQUARE] = {"Square", 4, 4, .x = -0.438f},
    [CARD_CHAIN] = {"Chain of 14", 14, 18, .x = -0.276f},
    [CARD_RING] = {"Ring of 12", 12, 12, .x = 0.276f},
    [CARD_FLOWER] = {"Flower", 6, 6, .centre = true, .x = 0.438f},
};

/* Balls one unit across. */
typedef struct BallGroup {
    vec3s positions[MOST_BALLS];
    bool steel[MOST_BALLS];
    int count;
} BallGroup;

static float bearing_of(int card, int ball) {
    return TAU * ((float)ball - 0.5f * (float)(shapes[card].count - 1)) / (float)shapes[card].round;
}

/* In the x-y plane. A row that is nearly straight is about the origin, as is any other's circle. */
static BallGroup picture_of(int card) {
    const int count = shapes[card].count;
    const float radius = 0.5f / sinf(GLM_PIf / (float)shapes[card].round);
    BallGroup group = {.count = count + shapes[card].centre};
    for (int i = 0; i < count; i++) {
        const float bearing = bearing_of(card, i);
        const float height = 2 * count < shapes[card].round ? 0.0f : radius * cosf(bearing);
        group.positions[i] = V3(radius * sinf(bearing), height, 0.0f);
        group.steel[i] = shapes[card].steel_ends && i % (count - 1) == 0;
    }
    return group;
}

static BondCounts count_bonds(const BallGroup *group) {
    BondCounts counts = {0};
    for (int i = 0; i < group->count; i++) {
        int bonds = 0;
        for (int k = 0; k < group->count; k++) {
            bonds +=
                k != i && glms_vec3_distance(group->positions[i], group->positions[k]) < TOUCHING;
        }
        (group->steel[i] ? counts.steel : counts.magnets)[int_min(bonds, MOST_BONDS)]++;
    }
    return counts;
}

/* ---- Their looks ---- */

/* The middle of its face. */
static Pose card_pose(int card) {
    return (Pose){ON_TABLE(shapes[card].x, RIM_HEIGHT + 0.047f, BACK_RIM - 0.02f),
                  quat_yaw_pitch(0.0f, -0.7f)};
}

static void add_half_disc(MeshPen *pen, vec3s centre, float radius, float facing) {
    vec3s corners[DISC_CORNERS];
    for (int i = 0; i < DISC_CORNERS; i++) {
        const float angle = facing + GLM_PIf * ((float)i / (DISC_CORNERS - 1) - 0.5f);
        corners[i] = glms_vec3_add(centre, V3(radius * cosf(angle), radius * sinf(angle), 0.0f));
    }
    mesh_polygon(pen, corners, DISC_CORNERS);
}

static void add_card(MeshPen *pen, int card, const BallGroup *picture) {
    pen->pose = card_pose(card);
    pen->trim = false;
    pen->material = worktable_walnut;
    mesh_box(pen, V3(0.0f, 0.0f, -0.007f), glms_vec3_add(CARD_SIZE, V3(0.012f, 0.012f, 0.007f)));
    pen->trim = true;
    /* Dark, so that a chain that swings before it does not make it flash. */
    pen->material = (Material){{{0.008f, 0.012f, 0.01f}}, 0.9f};
    mesh_box(pen, V3(0.0f, 0.0f, -0.0022f), CARD_SIZE);
    pen->material = hall_brass;
    for (int i = 0; i < 4; i++) {
        const vec3s screw = V3(i % 2 == 0 ? -0.068f : 0.068f, i < 2 ? -0.05f : 0.05f, -0.001f);
        mesh_cylinder(pen, screw, vec3_along(screw, VEC3_AHEAD, -0.0015f), 0.003f);
    }
    const float size =
        fminf(PICTURE_RADIUS / (glms_vec3_norm(picture->positions[0]) + 0.5f), LARGEST_BALL);
    for (int i = 0; i < 2 * picture->count; i++) {
        const int ball = i / 2;
        const vec3s pole = i % 2 == 0 ? POLE_RED : POLE_BLUE;
        const vec3s color = picture->steel[ball] ? V3(0.5f, 0.53f, 0.58f) : pole;
        pen->material = (Material){glms_vec3_scale(color, PICTURE_SHADE), 0.9f};
        add_half_disc(pen, vec3_along(V3(0.0f, PICTURE_Y, 0.0f), picture->positions[ball], size),
                      0.49f * size, GLM_PIf * (float)(i % 2) - bearing_of(card, ball));
    }
}

/* A green seal with a tick, facing +z. */
static MeshId build_seal(MeshSet *meshes) {
    static const vec3s tick[] = {
        {{-0.012f, 0.0f, 0.004f}}, {{-0.004f, -0.009f, 0.004f}}, {{0.012f, 0.01f, 0.004f}}};
    MeshPen pen = mesh_begin(meshes);
    pen.scale = glms_vec3_fill(0.75f);
    pen.material = (Material){{{0.02f, 0.35f, 0.08f}}, 0.35f, .glow = 0.5f};
    mesh_cone(&pen, V3(0.0f, 0.0f, -0.002f), V3(0.0f, 0.0f, 0.004f), 0.027f, 0.024f);
    pen.material = (Material){{{0.9f, 0.9f, 0.8f}}, 0.5f, .glow = 0.5f};
    mesh_capsule(&pen, tick[0], tick[1], 0.003f);
    mesh_capsule(&pen, tick[1], tick[2], 0.003f);
    return mesh_end(&pen);
}

void cards_build(ShapeCards *cards, Stage *stage) {
    Prop *rack = prop_begin_fixed(stage, "cards");
    for (int card = 0; card < CARD_COUNT; card++) {
        const BallGroup picture = picture_of(card);
        cards->wanted[card] = count_bonds(&picture);
        add_card(&rack->pen, card, &picture);
    }
    prop_fix(rack);
    cards->seal = build_seal(stage->meshes);
    cards->standing = true;
}

void cards_draw(const ShapeCards *cards, double clock, DrawList *list) {
    for (int card = 0; card < CARD_COUNT && cards->standing; card++) {
        const Pose pose = card_pose(card);
        draw_words(list, pose_compose(pose, pose_at(V3(0.0f, -0.038f, 0.0f))), 0.021f,
                   glms_vec3_scale(PLATE_INK, 0.55f), "%s", shapes[card].name);
        if (cards->built_at[card] == 0) {
            continue;
        }
        const float age = (float)(clock - (double)cards->built_at[card] / STEPS_PER_SECOND);
        const float fresh = 1.0f - glm_smoothstep(0.0f, GLOW_SECONDS, age);
        const Pose seal = pose_compose(pose, pose_at(V3(0.057f, 0.04f, 0.003f)));
        draw_mesh(list, &(Instance){.mesh = cards->seal,
                                    .pose = seal,
                                    .scale = glms_vec3_fill(1.0f + fresh * fresh * fresh)});
        if (fresh > 0.0f) {
            const vec3s color = glms_vec3_scale(V3(0.1f, 0.5f, 0.15f), fresh);
            draw_glow(list, cards->places[card], 0.14f, color);
            draw_line(list, &(Ribbon){.color = color, .radius = 0.002f}, cards->places[card],
                      seal.position);
        }
    }
}

/* ---- Knowing a shape ---- */

static vec3s in_diameters(const Balls *balls, int index) {
    return glms_vec3_divs(block_get(balls->set->dipoles.positions, index), 2.0f * balls->radius);
}

static bool ring_is_whole(const Balls *balls) {
    const int last = balls->arrangement.targets[TARGET_RING], first = last - TABLE_RING + 1;
    bool whole = first >= 0;
    for (int i = first; i <= last && whole; i++) {
        whole = glms_vec3_distance(in_diameters(balls, i),
                                   in_diameters(balls, i == last ? first : i + 1)) < TOUCHING;
    }
    return whole;
}

/* The card that a cluster is, or -1. */
static int card_of(const Balls *balls, const Cluster *cluster) {
    BallGroup group = {0};
    for (int i = cluster->first; i < balls->magnetic_count; i++) {
        if (magnet_set_cluster(balls->set, i) != cluster) {
            continue;
        }
        const BallKind kind = balls->arrangement.balls[i].kind;
        const bool given =
            i == balls->arrangement.targets[TARGET_RING] && !balls->cards.ring_opened;
        if (kind == BALL_ANCHOR || kind == BALL_DRIVER || given) {
            return -1;
        }
        group.steel[group.count] = kind != BALL_MAGNET;
        group.positions[group.count++] = in_diameters(balls, i);
    }
    const BondCounts counts = count_bonds(&group);
    for (int card = 0; card < CARD_COUNT; card++) {
        if (memcmp(&counts, &balls->cards.wanted[card], sizeof counts) == 0) {
            return card;
        }
    }
    return -1;
}

/* A shape must be there at two looks running, so one that forms in a crash does not count. */
void cards_step(Balls *balls, Cues *cues) {
    ShapeCards *cards = &balls->cards;
    if (!cards->standing || !balls->played || balls->stage->steps % LOOK_STEPS != LOOK_STEPS - 1) {
        return;
    }
    cards->ring_opened = cards->ring_opened || !ring_is_whole(balls);
    bool seen[CARD_COUNT] = {0};
    for (int i = 0; i < balls->magnetic_count; i++) {
        const Cluster *cluster = &balls->set->clusters[i];
        const bool fits = cluster->count > 2 && cluster->count <= MOST_BALLS;
        const int card = fits ? card_of(balls, cluster) : -1;
        if (card < 0 || cards->built_at[card] != 0) {
            continue;
        }
        seen[card] = true;
        if (cards->seen[card]) {
            cards->built_at[card] = balls->stage->steps;
            cards->places[card] = cluster->centre;
            cue_at(cues, &card_chime, cluster->centre, 0.6f, 1.0f);
            cue_both_hands(cues, 0.4f, 0.06f);
        }
    }
    memcpy(cards->seen, seen, sizeof seen);
}

int cards_count_built(const ShapeCards *cards) {
    int built = 0;
    for (int card = 0; card < CARD_COUNT; card++) {
        built += cards->built_at[card] != 0;
    }
    return built;
}
