#include "scenes/spin/spin.h"

const Sound sport_kick = {0.3f, .reach = 5.0f,
                          .layers = {{WAVE_SINE, 0.8f, 150, 55, .decay = 0.05f},
                                     {WAVE_NOISE, 0.5f, 900, .decay = 0.015f},
                                     {WAVE_SINE, 0.08f, 1010, .decay = 0.06f}}};
const Sound sport_drive = {0.5f, .reach = 5.0f,
                           .layers = {{WAVE_NOISE, 0.45f, 3200, .decay = 0.012f},
                                      {WAVE_SINE, 0.3f, 3900, .decay = 0.045f},
                                      {WAVE_SINE, 0.25f, 2450, .decay = 0.03f},
                                      {WAVE_NOISE, 0.3f, 1800, 500, 2.0f, .decay = 0.14f}}};
const Sound sport_cue = {0.15f, .reach = 2.0f,
                         .layers = {{WAVE_NOISE, 0.6f, 1300, .resonance = 2.0f, .decay = 0.01f},
                                    {WAVE_SINE, 0.4f, 520, .decay = 0.018f}}};
const Sound sport_release = {
    0.4f, .reach = 4.0f,
    .layers = {{WAVE_SINE, 0.7f, 95, 60, .decay = 0.07f}, {WAVE_NOISE, 0.4f, 350, .decay = 0.05f}}};
const Sound sport_mortar = {0.5f, .reach = 3.0f,
                            .layers = {{WAVE_SINE, 0.7f, 210, 50, .decay = 0.08f},
                                       {WAVE_NOISE, 0.35f, 1500, 400, .decay = 0.1f}}};

const Sound sport_bounce = {0.2f, .reach = 8.0f,
                            .layers = {{WAVE_SINE, 0.6f, 130, 75, .decay = 0.04f},
                                       {WAVE_NOISE, 0.25f, 700, .decay = 0.02f}}};
const Sound sport_click = {0.08f, .reach = 2.5f,
                           .layers = {{WAVE_NOISE, 0.6f, 3000, .resonance = 3.0f, .decay = 0.005f},
                                      {WAVE_SINE, 0.4f, 2300, .decay = 0.007f}}};
const Sound sport_thud = {0.25f, .reach = 6.0f,
                          .layers = {{WAVE_SINE, 0.6f, 110, 70, .decay = 0.05f},
                                     {WAVE_NOISE, 0.3f, 420, .decay = 0.025f}}};
const Sound sport_pin = {0.35f, .reach = 14.0f,
                         .layers = {{WAVE_NOISE, 0.45f, 1700, .resonance = 1.5f, .decay = 0.02f},
                                    {WAVE_SINE, 0.25f, 880, .decay = 0.06f},
                                    {WAVE_SINE, 0.18f, 1430, .decay = 0.04f}}};
const Sound sport_rattle = {
    1.0f,
    true,
    2.0f,
    {{WAVE_CRACKLE, 0.5f, 90, .brightness = 2600}, {WAVE_NOISE, 0.12f, 600, .resonance = 1.5f}}};
const Sound sport_net = {
    0.6f, .reach = 20.0f,
    .layers = {{WAVE_NOISE, 0.5f, 2600, 1100, .attack = 0.02f, .decay = 0.14f}}};
const Sound sport_pocket = {0.5f, .reach = 2.5f,
                            .layers = {{WAVE_SINE, 0.5f, 190, 120, .decay = 0.04f},
                                       {WAVE_SINE, 0.3f, 240, .delay = 0.11f, .decay = 0.03f},
                                       {WAVE_NOISE, 0.15f, 300, .delay = 0.1f, .decay = 0.12f}}};

const Sound sport_cheer = {
    4.5f, .reach = 30.0f,
    .layers = {{WAVE_NOISE, 0.4f, 650, 850, 2.5f, .attack = 0.3f, .decay = 0.8f},
               {WAVE_NOISE, 0.22f, 1250, 1500, 3.5f, .attack = 0.35f, .decay = 0.8f},
               {WAVE_CRACKLE, 0.3f, 130, 40, .brightness = 4000, .attack = 0.6f, .decay = 0.8f}}};
const Sound sport_bird = {
    0.55f, .reach = 12.0f,
    .layers = {{WAVE_SINE, 0.3f, 3100, 5200, .attack = 0.02f, .decay = 0.04f},
               {WAVE_SINE, 0.3f, 4300, 2900, .delay = 0.15f, .attack = 0.02f, .decay = 0.04f},
               {WAVE_SINE, 0.25f, 3000, 4100, .delay = 0.28f, .attack = 0.03f, .decay = 0.07f,
                .throb = 38}}};

const Sound sport_breeze = {4.0f, true,
                            .layers = {{WAVE_NOISE, 0.4f, 260, .brightness = 900},
                                       {WAVE_NOISE, 0.1f, 2400, .throb = 0.25f}}};
const Sound sport_flag = {
    2.0f, true, 4.0f, {{WAVE_NOISE, 0.4f, 330, .brightness = 900, .throb = 5.5f}}};

const Sound *const sport_sounds[] = {
    &sport_kick,  &sport_drive, &sport_cue,    &sport_release, &sport_mortar, &sport_bounce,
    &sport_click, &sport_thud,  &sport_pin,    &sport_rattle,  &sport_net,    &sport_pocket,
    &sport_cheer, &sport_bird,  &sport_breeze, &sport_flag,    &lab_click,    NULL};
