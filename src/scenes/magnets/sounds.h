#pragma once

#include "frame/sound.h"

extern const Sound magnet_click, magnet_part, magnet_roll;
extern const Sound coil_hum, coil_relay, coil_slide;
extern const Sound cube_tick, charge_zap, swarm_drone;
