/* The half of the loop that turns its state into pictures. */
#include <stdlib.h>

#include "app/loop_state.h"

Person loop_person(const Loop *loop) {
    if (!loop->director.scripted) {
        return loop->intent.person;
    }
    const Playback *playback = &loop->director.playback;
    const Person now = playback->placed ? playback_person(playback) : loop->before_step;
    Person person = person_blend(&loop->before_step, &now, loop->blend);
    if (loop->frame.controls.worn) {
        person.head = loop->intent.person.head;
    }
    return person;
}

static const Input *latest_input(const Loop *loop) {
    return loop->arranging ? &loop->arranger.input : &loop->simulation.loaded->stage->input;
}

Status loop_status(const Loop *loop) {
    const Simulation *simulation = &loop->simulation;
    const LoadedScene *loaded = simulation->loaded;
    const FieldOfView fov = loop->frame.views[0].fov;
    return (Status){
        .scene = loaded->scene,
        .settings = settings_group(&simulation->settings, loaded->scene),
        .common = settings_group(&simulation->settings, NULL),
        .subject = stage_locate(loaded->stage, 0),
        .stage = loaded->stage,
        .record = &loop->keeper.kept,
        .input = latest_input(loop),
        .sound_output = audio_output_name(loop->def.audio),
        .paused = loop->paused,
        .speed = (float)loop->speed,
        .cpu_ms = loop->measures.frames > 0 ? (float)loop->recent_cpu_ms : NAN,
        .gpu_ms = loop->measures.rendered ? loop->measures.stats.gpu_ms : NAN,
        .bare = !loop->def.live,
        .scripted = loop->director.scripted,
        .notice = loop->notice,
        .setups = &loop->setups.list,
        .key_labels = loop->frame.controls.key_labels,
        .half_view = V2(tanf(fov.right), tanf(fov.up)),
    };
}

Input loop_shown_input(const Loop *loop) {
    const Person person = loop_person(loop);
    return grab_predict(latest_input(loop), &person);
}

void loop_build_draw_list(Loop *loop, const Input *shown, float seconds) {
    const LoadedScene *loaded = loop->simulation.loaded;
    const Status status = loop_status(loop);
    const Moment moment = {.blend = loop->blend, .input = shown};
    DrawList *list = loop->viewpoint.list;

    viewpoint_draw(&loop->viewpoint, loaded->stage, &moment, shown->head, seconds);
    player_draw(loop->player, &status, &moment, list);
    list->fade = fmaxf(list->fade, loop->fade);
    loop->measures.most_dropped = int_max(loop->measures.most_dropped, list->dropped);
}

bool loop_submit(Loop *loop, bool render, Keep keep, Picture *picture, Error *error) {
    Display *display = loop->def.display;
    const int rate = (int)loop->simulation.settings.values[RENDER_REFRESH_RATE];
    const FrameSubmit frame = {
        .list = render ? loop->viewpoint.list : NULL,
        .head = loop->viewpoint.list->head,
        .quality = (Quality)loop->simulation.settings.values[RENDER_QUALITY],
        .refresh_hz = strtof(common_settings[RENDER_REFRESH_RATE].choices[rate], NULL),
        .new_meshes = render && loop->new_meshes,
        .keep = render && keep != KEEP_NONE,
        .escape = loop->escape,
        .mirror = (MirrorView)loop->simulation.settings.values[VIEW_MIRROR],
        .haptics = {loop->cues.haptics[HAND_LEFT], loop->cues.haptics[HAND_RIGHT]},
    };
    loop->escape = false;
    if (!display_end(display, &frame, error)) {
        return false;
    }
    if (!render) {
        return true;
    }
    loop->new_meshes = false;
    if (keep == KEEP_NOW && !display_read(display, picture, error)) {
        return false;
    }
    measures_add_rendering(&loop->measures, display);
    return true;
}

void loop_show_onlookers(Loop *loop) {
    const Input shown = loop_shown_input(loop);
    const Status status = loop_status(loop);
    mirror_shots_take(&loop->mirror, loop->def.display,
                      &(WearersFrame){.player = loop->player,
                                      .status = &status,
                                      .moment = &(Moment){.blend = loop->blend, .input = &shown},
                                      .list = loop->viewpoint.list,
                                      .seconds = (float)loop->frame.seconds});
}

bool loop_still(Loop *loop, const Pose *onlooker, Picture *picture, Error *error) {
    const Input shown = onlooker != NULL ? input_without_hands(*onlooker) : loop_shown_input(loop);
    if (!display_begin(loop->def.display, &loop->frame, error)) {
        return false;
    }
    loop->fade = 0.0f;
    loop_build_draw_list(loop, &shown, 0.0f);
    return loop_submit(loop, true, KEEP_NOW, picture, error);
}
