/* Plays out the session states that Monado's virtual headset never enters, as these faults ask:
 *   unfocused      a dashboard is open
 *   taken-off      the session stops, and is ready again once the fault is gone
 *   state=N        one event with that XrSessionState
 *   event=N        one bare event of that XrStructureType */
#pragma once

#include "openxr_loader.h"

/* Notes a real event. Nothing is played until the real session has the focus. */
void states_observe(const XrEventDataBuffer *event);
/* False if there is no event to make up. */
bool states_next_event(XrEventDataBuffer *event);
/* Each is true if the call belongs to the play, and must not reach the runtime. */
bool states_take_begin(void);
bool states_take_end(void);
bool states_is_stopped(void);
bool states_is_unfocused(void);
