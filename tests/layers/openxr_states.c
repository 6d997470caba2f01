#include "openxr_states.h"

static struct {
    XrEventDataSessionStateChanged real;
    XrSessionState shown; /* what the application was last told */
    bool stopped;         /* between its xrEndSession and its xrBeginSession */
    bool single_sent;
} play;

void states_observe(const XrEventDataBuffer *event) {
    if (event->type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
        play.real = *(const XrEventDataSessionStateChanged *)event;
        play.shown = play.real.state;
    }
}

/* One step along the specification's state diagram, toward where the faults point. */
static XrSessionState next_state(void) {
    const bool off = fault("taken-off");
    switch (play.shown) {
    case XR_SESSION_STATE_FOCUSED:
        return off || fault("unfocused") ? XR_SESSION_STATE_VISIBLE : play.shown;
    case XR_SESSION_STATE_VISIBLE:
        if (off) {
            return XR_SESSION_STATE_SYNCHRONIZED;
        }
        return fault("unfocused") ? play.shown : XR_SESSION_STATE_FOCUSED;
    case XR_SESSION_STATE_SYNCHRONIZED:
        return off ? XR_SESSION_STATE_STOPPING : XR_SESSION_STATE_VISIBLE;
    case XR_SESSION_STATE_STOPPING:
        return play.stopped ? XR_SESSION_STATE_IDLE : play.shown;
    case XR_SESSION_STATE_IDLE:
        return off ? play.shown : XR_SESSION_STATE_READY;
    case XR_SESSION_STATE_READY:
        return play.stopped ? play.shown : XR_SESSION_STATE_SYNCHRONIZED;
    default:
        return play.shown;
    }
}

bool states_next_event(XrEventDataBuffer *event) {
    if (play.real.state != XR_SESSION_STATE_FOCUSED) {
        return false;
    }
    const bool single = !play.single_sent && (fault("event") || fault("state"));
    play.single_sent |= single;
    if (single && fault("event")) {
        *event = (XrEventDataBuffer){.type = (XrStructureType)fault_number("event")};
        return true;
    }
    const XrSessionState next = single ? (XrSessionState)fault_number("state") : next_state();
    if (next == play.shown) {
        return false;
    }
    XrEventDataSessionStateChanged *changed = (XrEventDataSessionStateChanged *)event;
    *changed = play.real;
    changed->state = play.shown = next;
    return true;
}

bool states_take_begin(void) {
    const bool taken = play.stopped && play.shown == XR_SESSION_STATE_READY;
    play.stopped &= !taken;
    return taken;
}

bool states_take_end(void) {
    const bool taken = play.shown == XR_SESSION_STATE_STOPPING && play.real.state != play.shown;
    play.stopped |= taken;
    return taken;
}

bool states_is_stopped(void) {
    return play.stopped;
}

bool states_is_unfocused(void) {
    return play.real.state == XR_SESSION_STATE_FOCUSED && play.shown != XR_SESSION_STATE_FOCUSED;
}
