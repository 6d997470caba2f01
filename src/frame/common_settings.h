/* The settings that belong to no one scene. */
#pragma once

#include "frame/setting.h"
#include "shader_types.h"

enum {
    RENDER_QUALITY,
    RENDER_GPU,
    COMFORT_FLASHES,
    COMFORT_TURN,
    AUDIO_VOLUME,
    VIEW_MATHS,
    VIEW_NORMALS,
    VIEW_FRAME_TIMES,
    HANDS_SOLID,
    HANDS_PULL,
    WORLD_GRAVITY,
    PHYSICS_SLEEP,
    RENDER_REFRESH_RATE,
    AUDIO_DEVICE,
    VIEW_MIRROR,
    COMMON_SETTING_COUNT
};

typedef enum Flashes { FLASHES_SAFE, FLASHES_FULL } Flashes;
typedef enum MirrorView { MIRROR_EYE, MIRROR_STEADY, MIRROR_CAMERA } MirrorView;

extern const Setting common_settings[COMMON_SETTING_COUNT];
