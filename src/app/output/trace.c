#include "app/output/trace.h"

#include "core/output.h"
#include "physics/rigid/world.h"

struct Trace {
    Output output;
    bool failed;
    Error fault;
};

Trace *trace_open(Arena *arena, const char *path, Error *error) {
    Trace *trace = ARENA_NEW(arena, Trace);
    if (!output_open(&trace->output, path, error)) {
        return NULL;
    }
    fputs("time,body,kind,x,y,z,vx,vy,vz,wx,wy,wz,qx,qy,qz,qw\n", trace->output.file);
    return trace;
}

static void write_floats(FILE *file, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        fputc(',', file);
        fputs(number_text((double)values[i], DIGITS_EXACT_FLOAT).text, file);
    }
}

void trace_write(Trace *trace, int64_t step, const LoadedScene *loaded) {
    if (trace == NULL || trace->failed) {
        return;
    }
    FILE *file = trace->output.file;
    const World *world = loaded->stage->world;
    const NumberText time = number_text((double)step / STEPS_PER_SECOND, DIGITS_EXACT_FLOAT);
    for (BodyId id = world_next(world, 0); id != 0; id = world_next(world, id)) {
        const BodyInfo *info = world_info(world, id);
        if (info->type != BODY_DYNAMIC || (info->groups & (GROUP_HANDS | GROUP_INSTRUMENT)) != 0) {
            continue;
        }
        const Pose pose = world_pose(world, id);
        const vec3s velocity = world_velocity(world, id);
        const vec3s spin = world_spin(world, id);
        fprintf(file, "%s,%d,%s", time.text, id, info->kind);
        write_floats(file, pose.position.raw, 3);
        write_floats(file, velocity.raw, 3);
        write_floats(file, spin.raw, 3);
        write_floats(file, pose.orientation.raw, 4);
        fputc('\n', file);
    }
    trace->failed = !output_is_sound(&trace->output, &trace->fault);
}

bool trace_is_sound(const Trace *trace) {
    return trace == NULL || !trace->failed;
}

bool trace_close(Trace *trace, Error *error) {
    if (!trace_is_sound(trace)) {
        *error = trace->fault;
        trace_discard(trace);
        return false;
    }
    return trace == NULL || output_close(&trace->output, error);
}

void trace_discard(Trace *trace) {
    if (trace != NULL) {
        output_discard(&trace->output);
    }
}
