/* For LD_PRELOAD. Its faults:
 *   title-bar         GLFW's event calls block, as they do on Windows while the title bar is held
 *   hang-at-exit      this library's destructor never returns
 *   speakers=A,B...   these are the sound devices, and the first is the default. One that is open
 *                     and leaves the list is disconnected
 *   gamepad=,NAME:VALUE...   one is plugged in, as the third joystick. The names are lx, ly, rx,
 * ry, lt and rt for axes, and GLFW's numbers for buttons; the rest lie still */
#include <AL/alc.h>
#include <AL/alext.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "faults.h"

enum { POLL_MICROSECONDS = 10000 };

/* Declares `real`, the function that this one stands in front of. */
#define REAL(Type, name)                                                                           \
    Type real = NULL;                                                                              \
    memcpy(&real, &(void *){dlsym(RTLD_NEXT, name)}, sizeof real)

typedef void (*WaitEvents)(double);

EXPORTED void glfwWaitEventsTimeout(double timeout) {
    for (faults_refresh(); fault("title-bar"); faults_refresh()) {
        log_call("title-bar", "%s", "");
        usleep(POLL_MICROSECONDS);
    }
    REAL(WaitEvents, "glfwWaitEventsTimeout");
    real(timeout);
}

EXPORTED void glfwPollEvents(void) {
    glfwWaitEventsTimeout(0.0);
}

static float pad_value(const char *name, float rest) {
    char label[8];
    snprintf(label, sizeof label, ",%s:", name);
    const char *found = strstr(fault_text("gamepad"), label);
    return found ? strtof(found + strlen(label), NULL) : rest;
}

/* The faults were read by the wait for events, just before. */
EXPORTED int glfwGetGamepadState(int jid, GLFWgamepadstate *state) {
    static const char *const axes[] = {"lx", "ly", "rx", "ry", "lt", "rt"};
    if (jid != GLFW_JOYSTICK_3 || !fault("gamepad")) {
        return GLFW_FALSE;
    }
    for (int i = 0; i <= GLFW_GAMEPAD_AXIS_LAST; i++) {
        state->axes[i] = pad_value(axes[i], i >= GLFW_GAMEPAD_AXIS_LEFT_TRIGGER ? -1.0f : 0.0f);
    }
    for (int i = 0; i <= GLFW_GAMEPAD_BUTTON_LAST; i++) {
        char name[4];
        snprintf(name, sizeof name, "%d", i);
        state->buttons[i] = pad_value(name, 0.0f) > 0.0f;
    }
    log_call("glfwGetGamepadState", ", \"state\": \"%s\"", fault_text("gamepad"));
    return GLFW_TRUE;
}

__attribute__((destructor)) static void unload(void) {
    faults_refresh();
    while (fault("hang-at-exit")) {
        pause();
    }
}

static char open_speaker[64];

EXPORTED const ALCchar *alcGetString(ALCdevice *device, ALCenum what) {
    static char names[256];
    faults_refresh();
    if (!fault("speakers") || what != ALC_ALL_DEVICES_SPECIFIER) {
        REAL(LPALCGETSTRING, "alcGetString");
        return real(device, what);
    }
    memset(names, 0, sizeof names);
    snprintf(names, sizeof names - 1, "%s", fault_text("speakers"));
    for (char *comma = strchr(names, ','); comma; comma = strchr(comma + 1, ',')) {
        *comma = '\0';
    }
    return device ? open_speaker : names;
}

EXPORTED ALCdevice *alcOpenDevice(const ALCchar *name) {
    REAL(LPALCOPENDEVICE, "alcOpenDevice");
    name = name ? name : alcGetString(NULL, ALC_ALL_DEVICES_SPECIFIER);
    faults_refresh();
    if (fault("speakers") && (*name == '\0' || !fault_names("speakers", name))) {
        return NULL;
    }
    snprintf(open_speaker, sizeof open_speaker, "%s", name);
    log_call("alcOpenDevice", ", \"name\": \"%s\"", name);
    return real(NULL);
}

EXPORTED void alcGetIntegerv(ALCdevice *device, ALCenum what, ALCsizei size, ALCint *values) {
    REAL(LPALCGETINTEGERV, "alcGetIntegerv");
    real(device, what, size, values);
    faults_refresh();
    if (what == ALC_CONNECTED && fault("speakers")) {
        *values = fault_names("speakers", open_speaker);
    }
}
