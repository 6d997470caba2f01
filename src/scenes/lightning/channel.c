#include "scenes/lightning/lightning.h"

enum { MAX_HALVINGS = 6, PIECES = 1 << MAX_HALVINGS, MAX_DRAWN = 512, HALO_STRIDE = 3 };

/* Seconds to fall to 1/e. */
#define STROKE_DECAY 0.02f
#define BRANCH_DECAY 0.45f
#define CHANNEL_DECAY 0.33f /* the hot channel, and its after-image, outlast the strokes */

/* The channel is a few centimetres wide: what is seen is its glare, a fixed angle at the eye. */
#define CORE_ANGLE 0.0011f
#define HALO_ANGLE 0.011f
#define PIECE_RADII 5.5f  /* longer segments are halved, with a kink */
#define CLOSE_GLARE 60.0f /* m; within it the glare spreads to twice as wide */
#define KINK 0.3f         /* of the length that is halved */
#define HALO_CLOSE 500.0f /* m */
#define LEADER_GLOW 0.08f
#define TIP_NODES 45.0f   /* a leader is brightest where it has just stepped */
#define STROKE_GAIN 3.5f  /* a brief flash must be brighter to look as strong */
#define COLUMN_NEAR 60.0f /* m; within it the channel has a width of its own, and is white */
#define COLUMN_FAR 160.0f
#define COLUMN_RADIUS 0.075f /* m */
#define COLUMN_ANGLE 0.0022f
#define BEAD_SPACING 0.42f /* m */
#define BEAD_SECONDS 0.3f  /* after the last stroke, for it to part into beads */
#define UNSEEN 0.002f

static const vec3s CORE_COLOR = {{21.0f, 20.0f, 30.0f}};
static const vec3s BRANCH_COLOR = {{6.0f, 5.2f, 10.0f}};
static const vec3s HALO_COLOR = {{0.26f, 0.21f, 0.56f}};
static const vec3s EMBER_COLOR = {{30.0f, 17.0f, 20.0f}};

Glare channel_glare(const Flash *flash, float blend) {
    if (flash->phase != FLASH_LANDED) {
        const float glow = flash->phase == FLASH_GROWING ? LEADER_GLOW : 0.0f;
        return (Glare){.branches = glow,
                       .sky = glow * fminf((float)flash->bolt.node_count / 400.0f, 2.0f)};
    }
    const float age = flash_age(flash, blend);
    const Strokes *strokes = &flash->strokes;
    const float light = STROKE_GAIN * strokes_light(strokes, 0, age, STROKE_DECAY);
    const float lasting = expf(-age / CHANNEL_DECAY);
    return (Glare){.core = 0.15f * light + (0.05f + 0.7f * lasting) * lasting,
                   .halo = lasting,
                   .branches = strokes_light(strokes, 1, age, BRANCH_DECAY) * lasting,
                   .sky = light,
                   .age = age};
}

/* A stretch of ribbon that is being put together. */
typedef struct Strand {
    vec3s points[MAX_DRAWN];
    float widths[MAX_DRAWN], strengths[MAX_DRAWN];
    int count;
    bool yields; /* to the column, close by */
    float piece; /* the longest that a segment may look, in radians */
    Ribbon look;
    DrawList *list;
} Strand;

static void strand_begin(Strand *strand, vec3s color, float strength, float angle, DrawList *list) {
    strand->count = 0;
    strand->yields = false;
    strand->list = list;
    strand->piece = PIECE_RADII * angle;
    strand->look = (Ribbon){.points = strand->points,
                            .widths = strand->widths,
                            .strengths = strand->strengths,
                            .color = glms_vec3_scale(color, strength),
                            .radius = angle};
}

static void strand_end(Strand *strand) {
    strand->look.count = strand->count;
    if (strand->count > 1) {
        draw_ribbon(strand->list, &strand->look);
    }
    strand->count = 0;
}

static void strand_add(Strand *strand, vec3s point, float width, float strength) {
    if (strand->count == MAX_DRAWN) {
        strand_end(strand);
        strand->points[0] = strand->points[MAX_DRAWN - 1];
        strand->widths[0] = strand->widths[MAX_DRAWN - 1];
        strand->strengths[0] = strand->strengths[MAX_DRAWN - 1];
        strand->count = 1;
    }
    const float clear = 1.0f - glm_smoothstep(CLOUD_BASE - 110.0f, CLOUD_BASE + 30.0f, point.y);
    strand->points[strand->count] = point;
    const float range = glms_vec3_distance(point, strand->list->head.position);
    strand->widths[strand->count] = width * range * (1.0f + CLOSE_GLARE / (CLOSE_GLARE + range));
    const float far = strand->yields ? glm_smoothstep(COLUMN_NEAR, COLUMN_FAR, range) : 1.0f;
    strand->strengths[strand->count++] = strength * clear * clear * far;
}

/* Adds the segment that ends at a point, roughened by midpoint displacement. */
static void strand_segment(Strand *strand, const Flash *flash, int point, float width,
                           float strength) {
    const vec3s from = flash->bolt.points[point - 1];
    const vec3s to = flash->bolt.points[point];
    const uint32_t seed = flash->seed + (uint16_t)flash->bolt.nodes[point];
    const float length = glms_vec3_distance(from, to);
    const float range = glms_vec3_distance(to, strand->list->head.position);
    vec3s points[PIECES + 1];
    points[0] = from;
    points[PIECES] = to;
    int stride = PIECES;
    for (; stride > 1 && length * (float)stride > strand->piece * PIECES * range; stride /= 2) {
        for (int i = stride / 2; i < PIECES; i += stride) {
            const vec3s kink =
                V3(noise_hash(seed, 3 * i) - 0.5f, noise_hash(seed, 3 * i + 1) - 0.5f,
                   noise_hash(seed, 3 * i + 2) - 0.5f);
            points[i] = vec3_along(glms_vec3_center(points[i - stride / 2], points[i + stride / 2]),
                                   kink, KINK * length * (float)stride / PIECES);
        }
    }
    for (int i = stride; i <= PIECES; i += stride) {
        strand_add(strand, points[i], width, strength);
    }
}

/* The share of a heavy branch's light that a point has, by the charge that drains through it. */
static float weight(const Bolt *bolt, int point) {
    return fminf(sqrtf((float)bolt->drains[point] / 150.0f), 1.0f);
}

static void draw_core(const Flash *flash, int b, Strand *strand) {
    const Bolt *bolt = &flash->bolt;
    const Branch *branch = &bolt->branches[b];
    const bool growing = flash->phase == FLASH_GROWING;
    for (int i = branch->first; i < branch->first + branch->count; i++) {
        const float share = b == 0 && !growing ? 1.0f : weight(bolt, i);
        const float width = b == 0 && !growing ? 1.0f : 0.26f + 0.3f * share;
        float strength = 0.08f + 0.92f * share * share;
        if (growing) {
            const float since = (float)(bolt->node_count - bolt->nodes[i]);
            strength = 1.5f * share + 14.0f * expf(-since / TIP_NODES);
        }
        if (i == branch->first) {
            strand_add(strand, bolt->points[i], width, strength);
        } else {
            strand_segment(strand, flash, i, width, strength);
        }
    }
    strand_end(strand);
}

/* From afar a halo skips most points; close by it must follow the core's kinks. */
static void draw_halo(const Flash *flash, int b, Strand *strand) {
    const Bolt *bolt = &flash->bolt;
    const Branch *branch = &bolt->branches[b];
    const int last = branch->first + branch->count - 1;
    for (int i = branch->first; i <= last; i++) {
        const float share = b == 0 ? 1.0f : 0.55f * weight(bolt, i);
        const float width = 0.35f + 0.65f * share;
        if (i > branch->first &&
            glms_vec3_distance(bolt->points[i], strand->list->head.position) < HALO_CLOSE) {
            strand_segment(strand, flash, i, width, share);
        } else if (i == branch->first || (last - i) % HALO_STRIDE == 0) {
            strand_add(strand, bolt->points[i], width, share);
        }
    }
    strand_end(strand);
}

/* The main channel from close by: a white column, which cools fastest where it is thinnest, and so
 * parts into beads. `strand` gathers its kinked line. */
static void draw_column(const Flash *flash, float age, Strand *strand) {
    const Bolt *bolt = &flash->bolt;
    DrawList *list = strand->list;
    int stroke = flash->strokes.count - 1;
    while (flash->strokes.times[stroke] > age) {
        stroke--;
    }
    const float since = age - flash->strokes.times[stroke];
    const float beaded = glm_smoothstep(0.3f * BEAD_SECONDS, BEAD_SECONDS, since);
    const float glow = expf(-since / BEAD_SECONDS);
    const vec3s color = glms_vec3_lerp(V3(9.0f, 9.0f, 10.5f), V3(22.0f, 16.0f, 11.0f), beaded);
    for (int i = 1; i < bolt->branches[0].count; i++) {
        const float range = glms_vec3_distance(bolt->points[i], list->head.position);
        const float near = 1.0f - glm_smoothstep(COLUMN_NEAR, COLUMN_FAR, range);
        if (near <= 0.0f) {
            continue;
        }
        const float radius = COLUMN_RADIUS + COLUMN_ANGLE * range;
        strand_begin(strand, color, glow * near, radius, list);
        strand->piece = 3.0f * COLUMN_ANGLE;
        strand_add(strand, bolt->points[i - 1], 1.0f, 1.0f);
        strand_segment(strand, flash, i, 1.0f, 1.0f);
        const float spacing = BEAD_SPACING * (range < 25.0f ? 1.0f : 3.0f);
        for (int k = 0; k < strand->count; k++) {
            const float along = (strand->points[k].y + 0.6f * strand->points[k].x) / spacing;
            const float swell = sinf(TAU * along + 3.0f * noise1(flash->seed, 0.6f * along));
            const float bead =
                glm_smoothstep(0.0f, 1.0f, swell) * (0.7f + 0.3f * noise1(flash->seed + 1, along));
            strand->widths[k] =
                glm_lerp((0.3f + 0.7f * glow) * (0.9f + 0.25f * noise1(flash->seed, along)),
                         0.2f + 0.45f * bead, beaded);
            strand->strengths[k] = glm_lerp(1.0f, bead * bead, beaded);
        }
        strand_end(strand);
        draw_line(list,
                  &(Ribbon){.color = glms_vec3_scale(V3(0.45f, 0.46f, 0.62f), near * glow * glow),
                            .radius = 5.0f * radius},
                  bolt->points[i - 1], bolt->points[i]);
    }
}

/* The main channel's mirror image, laid where the lines of sight to it meet open water. Each ripple
 * shows a piece of it as a level glint, and water mirrors less as it is seen more steeply. */
static void draw_reflection(const Flash *flash, float strength, DrawList *list) {
    const Bolt *bolt = &flash->bolt;
    const vec3s eye = list->head.position;
    const float water = LAKE_LEVEL + 0.6f;
    for (int i = 0; i < bolt->branches[0].count; i++) {
        vec3s image = bolt->points[i];
        image.y = 2.0f * LAKE_LEVEL - image.y;
        const vec3s glint = glms_vec3_lerp(eye, image, (eye.y - water) / (eye.y - image.y));
        if (land_bed(glint.x, glint.z) > LAKE_LEVEL - 0.5f) {
            continue;
        }
        const vec3s sight = glms_vec3_sub(glint, eye);
        const float range = glms_vec3_norm(sight);
        const vec3s across = vec3_direction(glms_vec3_cross(sight, VEC3_UP), VEC3_RIGHT);
        const float fresnel = powf(1.0f + sight.y / range, 5.0f);
        const float ripple = noise_hash(flash->seed, 2 * i);
        const float blur = 0.0015f * range + 0.025f * (LAKE_LEVEL - image.y);
        const vec3s middle =
            vec3_along(glint, across, blur * (noise_hash(flash->seed, 2 * i + 1) - 0.5f));
        const Ribbon look = {
            .color = glms_vec3_scale(CORE_COLOR, 0.11f * strength * fresnel * (1.2f - ripple)),
            .radius = CORE_ANGLE * range};
        draw_line(list, &look, vec3_along(middle, across, -blur * (0.3f + ripple)),
                  vec3_along(middle, across, blur * (0.3f + ripple)));
    }
}

void channel_draw(const Flash *flash, const Glare *glare, DrawList *list) {
    const Bolt *bolt = &flash->bolt;
    Strand strand;
    if (glare->branches > UNSEEN) {
        const int first = flash->phase == FLASH_GROWING ? 0 : 1;
        strand_begin(&strand, BRANCH_COLOR, glare->branches, CORE_ANGLE, list);
        strand.piece *= 2.0f; /* there are many, and they are faint */
        for (int b = first; b < bolt->branch_count; b++) {
            draw_core(flash, b, &strand);
        }
        strand_begin(&strand, HALO_COLOR, 0.5f * glare->branches, HALO_ANGLE, list);
        for (int b = first; b < bolt->branch_count; b++) {
            if (bolt->branches[b].count > 3 * HALO_STRIDE) {
                draw_halo(flash, b, &strand);
            }
        }
    }
    if (glare->core > 0.1f * UNSEEN) {
        /* The air reddens as it cools. */
        const vec3s color =
            glms_vec3_lerp(EMBER_COLOR, CORE_COLOR, glm_smoothstep(0.0f, 0.12f, glare->core));
        strand_begin(&strand, color, glare->core, CORE_ANGLE, list);
        strand.yields = true;
        draw_core(flash, 0, &strand);
        strand_begin(&strand, HALO_COLOR, glare->halo, HALO_ANGLE, list);
        strand.yields = true;
        draw_halo(flash, 0, &strand);
        draw_column(flash, glare->age, &strand);
        draw_reflection(flash, glare->halo, list);
    }
}
