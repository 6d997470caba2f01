/* A headset, a window or an offscreen picture, behind one interface. Each gives controls and views,
 * and takes the pictures. A frame is display_begin, then display_end. */
#pragma once

#include "core/error.h"
#include "frame/common_settings.h"
#include "frame/controls.h"
#include "frame/cues.h"
#include "frame/draw.h"
#include "frame/view.h"
#include "render/stats.h"

typedef struct DisplayDef {
    int width, height; /* of a window, the mirror or a picture, for each eye */
    float fov;         /* degrees: the height of a flat view */
    bool stereo;       /* both eyes side by side */
    bool validate;
    bool scales; /* the user gave no size, so a window follows its monitor's */
    Quality quality;
    int gpu;         /* render.gpu */
    double patience; /* seconds to wait for a runtime or a headset that is not there yet */
    bool second_try; /* the last headset stalled, so this one is not given up on that account */
} DisplayDef;

typedef struct DisplayFrame {
    double seconds; /* since the last frame, by the times at which they are seen; zero offscreen */
    Controls controls;
    View views[MAX_VIEWS]; /* relative to the head */
    int view_count;
    bool visible;   /* a picture is wanted */
    bool suspended; /* the headset is off, or another program has the focus: hold the simulation */
    bool quit;      /* the user or the runtime asked to stop */
} DisplayFrame;

typedef struct FrameSubmit {
    const DrawList *list; /* NULL shows nothing in this frame */
    Pose head;            /* in the world; the frame's views are relative to it */
    Quality quality;
    float refresh_hz; /* to ask of a headset; zero leaves it to the runtime */
    bool new_meshes;  /* the list's meshes are not those of the last list shown */
    bool keep;        /* display_read will be called for this picture */
    bool escape;      /* Esc was pressed in the mirror, and had no menu to close */
    MirrorView mirror;
    Haptic haptics[HAND_COUNT];
} FrameSubmit;

/* The mirror's own picture of a frame. */
typedef struct MirrorShot {
    const DrawList *list;
    Pose pose; /* in the world */
} MirrorShot;

/* 8-bit sRGB as RGBA with alpha 255, top row first, views side by side. */
typedef struct Picture {
    const uint8_t *pixels; /* the display's, until its next frame */
    int width, height;
} Picture;

typedef struct DisplayInfo {
    const char *mode;     /* "vr", "desktop" or "offscreen" */
    const char *runtime;  /* or NULL */
    const char *audio_id; /* of a headset's own sound device; or empty, or NULL */
    const char *device;
    bool live;         /* paced by real time */
    bool stalled;      /* it is lost, but opening it again may cure that */
    float refresh_hz;  /* a headset's, which automatic quality aims at; else zero */
    RenderStats stats; /* of the last frame drawn */
    double record_ms;  /* our own work in the last display_end, without the waits */
} DisplayInfo;

typedef struct Display Display;

Display *display_open_xr(const DisplayDef *def, Error *error);
Display *display_open_window(const DisplayDef *def, Error *error);
Display *display_open_offscreen(const DisplayDef *def, Error *error);
/* Returns within a few seconds even if the runtime hangs, so write all outputs first. Gives the
 * number of errors that the validation layers reported in its life. Takes NULL. */
int display_close(Display *display);

/* After a false from any of these, the display is lost: close it. display_begin paces the loop. */
bool display_begin(Display *display, DisplayFrame *frame, Error *error);
bool display_end(Display *display, const FrameSubmit *submit, Error *error);
/* The last picture that was shown with `keep`. Waits for the GPU. */
bool display_read(Display *display, Picture *picture, Error *error);

/* After display_end: whether a headset's mirror has time for a picture of its own now. If so, give
 * it one before the next frame. Its failure is not the display's. */
bool display_wants_mirror_shot(Display *display);
void display_show_mirror_shot(Display *display, const MirrorShot *shot);

DisplayInfo display_info(const Display *display);

/* Looks for a headset in the background, while none is open. */
typedef struct HeadsetWatch HeadsetWatch;

HeadsetWatch *headset_watch_start(void);
/* Both take NULL. */
bool headset_watch_found(const HeadsetWatch *watch);
void headset_watch_stop(HeadsetWatch *watch);
