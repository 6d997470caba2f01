/* All that the dogfight sounds like. Space is silent; the deck's computer is not. */
#pragma once

#include "frame/sound.h"

extern const Sound dogfight_cannon, dogfight_laser, dogfight_whizz, dogfight_explosion,
    dogfight_kill, dogfight_damage, dogfight_deflect, dogfight_warning, dogfight_fanfare,
    dogfight_defeat, dogfight_engine, dogfight_hum;

/* Ends with NULL. */
extern const Sound *const dogfight_sounds[];
