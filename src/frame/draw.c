#include "frame/draw.h"

#include "frame/photos.h"

static const float DEFAULT_LIGHT_RADIUS = 0.03f;
static const float SHADOW_LIFT = 0.002f; /* keeps a contact shadow off its surface */

DrawList *draw_list_create(Arena *arena) {
    DrawList *list = ARENA_NEW(arena, DrawList);
    list->instances = ARENA_ARRAY(arena, Instance, MAX_INSTANCES);
    list->strokes = ARENA_ARRAY(arena, Stroke, MAX_STROKES);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        list->quads[layer] = ARENA_ARRAY(arena, Quad, MAX_QUADS);
    }
    list->sheets = geometry_create(arena, MAX_SHEET_VERTICES, MAX_SHEET_INDICES);
    return list;
}

void draw_list_begin(DrawList *list, const MeshSet *meshes, Pose head) {
    list->meshes = meshes;
    list->baked = NULL;
    list->head = head;
    list->environment = (Environment){0};
    list->fade = 0.0f;
    list->top_layer = LAYER_TOP;
    list->sharp = list->flash_safe = false;
    list->label_count = 0;
    list->instance_count = list->light_count = list->stroke_count = list->dropped = 0;
    list->sheets.vertex_count = list->sheets.index_count = 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        list->quad_counts[layer] = 0;
    }
}

static bool has_room(DrawList *list, int wanted, int capacity) {
    list->dropped += wanted > capacity;
    return wanted <= capacity;
}

static vec3s or_ones(vec3s v) {
    return glms_vec3_eq(v, 0.0f) ? glms_vec3_one() : v;
}

void draw_mesh(DrawList *list, const Instance *instance) {
    if (has_room(list, list->instance_count + 1, MAX_INSTANCES)) {
        Instance *added = &list->instances[list->instance_count++];
        *added = *instance;
        added->pose.orientation = quat_or_identity(instance->pose.orientation);
        added->scale = or_ones(instance->scale);
        added->tint = or_ones(instance->tint);
    }
}

void draw_mesh_between(DrawList *list, const Instance *look, vec3s from, vec3s to, float radius) {
    Instance placed = *look;
    placed.pose = pose_looking(from, to);
    placed.scale = V3(radius, radius, glms_vec3_distance(from, to));
    if (radius > 0.0f) {
        draw_mesh(list, &placed);
    }
}

static void add_triangle(Geometry *geometry, int a, int b, int c) {
    geometry->indices[geometry->index_count++] = (uint32_t)a;
    geometry->indices[geometry->index_count++] = (uint32_t)b;
    geometry->indices[geometry->index_count++] = (uint32_t)c;
}

/* By central differences, and one-sided ones at the edges. */
static vec3s sheet_normal(const vec3s *points, int columns, int rows, int column, int row) {
    const vec3s *here = &points[row * columns + column];
    const vec3s across =
        glms_vec3_sub(here[column + 1 < columns ? 1 : 0], here[column > 0 ? -1 : 0]);
    const vec3s down =
        glms_vec3_sub(here[row + 1 < rows ? columns : 0], here[row > 0 ? -columns : 0]);
    return vec3_direction(glms_vec3_cross(across, down), VEC3_UP);
}

void draw_sheet(DrawList *list, const vec3s *points, const vec3s *colors, int columns, int rows,
                const Material *material) {
    Geometry *sheets = &list->sheets;
    const int count = columns * rows;
    if (!has_room(list, sheets->vertex_count + 2 * count, MAX_SHEET_VERTICES)) {
        return;
    }
    Material dyed = *material;
    Vertex vertex = material_vertex(material, VEC3_ZERO);
    for (int i = 0; i < count; i++) {
        const int column = i % columns, row = i / columns;
        if (colors != NULL && !glms_vec3_eqv(colors[i], dyed.color)) {
            dyed.color = colors[i];
            vertex = material_vertex(&dyed, VEC3_ZERO);
        }
        /* The back is the front again, turned inside out. */
        const int front = sheets->vertex_count + i, back = front + count;
        const vec3s normal = sheet_normal(points, columns, rows, column, row);
        sheets->vertices[front] = sheets->vertices[back] = vertex;
        sheets->vertices[front].position = sheets->vertices[back].position = points[i];
        sheets->vertices[front].normal = normal;
        sheets->vertices[back].normal = glms_vec3_negate(normal);
        if (column > 0 && row > 0) {
            add_triangle(sheets, front - columns - 1, front - columns, front);
            add_triangle(sheets, front - columns - 1, front, front - 1);
            add_triangle(sheets, back - columns - 1, back, back - columns);
            add_triangle(sheets, back - columns - 1, back - 1, back);
        }
    }
    sheets->vertex_count += 2 * count;
}

void draw_light(DrawList *list, const Light *light) {
    if (glms_vec3_max(light->color) > 0.0f &&
        has_room(list, list->light_count + 1, MAX_LIGHT_CANDIDATES)) {
        Light *added = &list->lights[list->light_count++];
        *added = *light;
        added->radius = light->radius > 0.0f ? light->radius : DEFAULT_LIGHT_RADIUS;
    }
}

static float ribbon_radius(const Ribbon *ribbon, int index) {
    return ribbon->radius * (ribbon->widths != NULL ? ribbon->widths[index] : 1.0f);
}

static vec4s ribbon_color(const Ribbon *ribbon, int index) {
    const float strength = ribbon->strengths != NULL ? ribbon->strengths[index] : 1.0f;
    return glms_vec4_scale(glms_vec4(ribbon->color, ribbon->opacity), strength);
}

void draw_ribbon(DrawList *list, const Ribbon *ribbon) {
    if (!has_room(list, list->stroke_count + ribbon->count - 1, MAX_STROKES)) {
        return;
    }
    const Ribbon look = *ribbon; /* which no stroke can overwrite, so it stays in registers */
    Stroke *stroke = &list->strokes[list->stroke_count];
    for (int i = 1; i < look.count; i++, stroke++) {
        stroke->from = look.points[i - 1];
        stroke->from_radius = ribbon_radius(&look, i - 1);
        stroke->to = look.points[i];
        stroke->to_radius = ribbon_radius(&look, i);
        stroke->from_color = ribbon_color(&look, i - 1);
        stroke->to_color = ribbon_color(&look, i);
        stroke->min_angle = look.min_angle;
        stroke->whole = look.count == 2;
    }
    list->stroke_count += int_max(look.count - 1, 0);
}

void draw_line(DrawList *list, const Ribbon *look, vec3s from, vec3s to) {
    const vec3s ends[2] = {from, to};
    Ribbon line = *look;
    line.points = ends;
    line.count = 2;
    draw_ribbon(list, &line);
}

void draw_quad(DrawList *list, Layer layer, const Quad *quad) {
    if (has_room(list, list->quad_counts[layer] + 1, MAX_QUADS)) {
        list->quads[layer][list->quad_counts[layer]++] = *quad;
    }
}

void draw_particle(DrawList *list, const Particle *particle) {
    const bool smoke = particle->opacity > 0.0f;
    const vec3s color = glms_vec3_scale(particle->color, smoke ? particle->opacity : 1.0f);
    draw_quad(list, LAYER_PARTICLES,
              &(Quad){.centre = particle->position,
                      .kind = smoke ? QUAD_SMOKE : QUAD_GLOW,
                      .half_width = particle->radius,
                      .color = glms_vec4(color, particle->opacity)});
}

void draw_panel(DrawList *list, const Panel *panel) {
    const versors orientation = quat_or_identity(panel->pose.orientation);
    const vec2s half = glms_vec2_scale(panel->size, 0.5f);
    const int photo = panel->photo != NULL ? photos_find(panel->photo) : -1;
    draw_quad(
        list, panel->on_top ? list->top_layer : LAYER_FLAT,
        &(Quad){.centre = panel->pose.position,
                .kind = photo >= 0 ? QUAD_PHOTO : QUAD_PANEL,
                .atlas_centre.x = (float)photo,
                .right = glms_quat_rotatev(orientation, V3(half.x, 0.0f, 0.0f)),
                .half_width = half.x,
                .up = glms_quat_rotatev(orientation, V3(0.0f, half.y, 0.0f)),
                .half_height = half.y,
                .color = glms_vec4_scale(glms_vec4(panel->color, 1.0f), 1.0f - panel->transparency),
                .corner = panel->corner,
                .border = panel->border});
}

void draw_contact_shadow(DrawList *list, vec3s centre, vec2s half_size, float darkness) {
    /* It fades out over a band that straddles the thing's outline. */
    const float blur = fminf(0.7f * fminf(half_size.x, half_size.y), 0.3f);
    draw_quad(list, LAYER_FLAT,
              &(Quad){.centre = vec3_along(centre, VEC3_UP, SHADOW_LIFT),
                      .kind = QUAD_SHADOW,
                      .right = V3(half_size.x + blur, 0.0f, 0.0f),
                      .half_width = half_size.x + blur,
                      .up = V3(0.0f, 0.0f, -half_size.y - blur),
                      .half_height = half_size.y + blur,
                      .color = V4(0.0f, 0.0f, 0.0f, darkness),
                      .corner = 2.4f * blur,
                      .border = 2.0f * blur});
}
