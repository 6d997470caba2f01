#include "frame/common_settings.h"

static const char *const qualities[] = {"low", "medium", "high", "auto", NULL};
static const char *const refresh_rates[] = {"auto", "72", "80", "90", "120", "144", NULL};
static const char *const mirrors[] = {"eye", "steady", "camera", NULL};
static const char *const flashes[] = {"safe", "full", NULL};

const Setting common_settings[COMMON_SETTING_COUNT] = {
    [RENDER_QUALITY] = {"render.quality", "Quality",
                        "Picture quality; auto lowers it while the GPU runs late",
                        .choices = qualities, .initial = QUALITY_AUTO},
    [RENDER_GPU] = {"render.gpu", NULL,
                    "The GPU to use without a headset, as --doctor numbers them; 0 picks the best",
                    .max = 16, .whole = true},
    [COMFORT_FLASHES] = {"comfort.flashes", "Flashes",
                         "safe keeps to three flashes a second; full flickers as nature does",
                         .choices = flashes, .initial = FLASHES_SAFE},
    [COMFORT_TURN] = {"comfort.turn", "Snap turn", "The angle of one snap turn", "degrees",
                      .initial = 30, .min = 10, .max = 90, .whole = true, .worn_only = true},
    [AUDIO_VOLUME] = {"audio.volume", "Volume", "Loudness of all sound", "%", .initial = 80,
                      .max = 100, .whole = true},
    [VIEW_MATHS] = {"view.maths", "Show the maths", "Draws the vectors behind the scene",
                    .choices = setting_off_on},
    [VIEW_NORMALS] = {"view.normals", "Mesh normals", "Draws the vertex normals of nearby meshes",
                      .choices = setting_off_on},
    [VIEW_FRAME_TIMES] = {"view.frame_times", "Frame times", "Shows CPU and GPU time for a frame",
                          .choices = setting_off_on},
    [HANDS_SOLID] = {"hands.solid", "Solid hands",
                     "Hands push loose things, and stop at fixed ones", .choices = setting_off_on,
                     .initial = 1},
    [HANDS_PULL] =
        {"hands.pull", "Fetch from afar",
         "What a controller takes from afar comes to the hand, and does not stay on the ray",
         .choices = setting_off_on, .initial = 1, .worn_only = true},
    [WORLD_GRAVITY] = {"world.gravity", "Gravity", "Downward acceleration", "m/s²", .initial = 9.81,
                       .max = 100, .menu_max = 25},
    [PHYSICS_SLEEP] = {"physics.sleep", NULL, "Lets bodies at rest stop being simulated",
                       .choices = setting_off_on, .initial = 1},
    [RENDER_REFRESH_RATE] =
        {"render.refresh_rate", "Headset's refresh rate",
         "The nearest that the headset offers, if its runtime lets programs choose", "Hz",
         .choices = refresh_rates, .worn_only = true},
    [AUDIO_DEVICE] =
        {"audio.device", "Sound output",
         "The output, as --doctor numbers them; 0 takes the headset's own, or the default",
         .max = 64, .menu_max = 8, .whole = true},
    [VIEW_MIRROR] =
        {"view.mirror", "Mirror window",
         "What others see: your eye, a steadied view, or a camera that you pick up and place",
         .choices = mirrors, .worn_only = true},
};
