#include "scenes/magnets/magnets.h"

/* Hard balls meet in a tenth of a millisecond and chatter once or twice, with hardly any ring. */
const Sound magnet_click = {
    .seconds = 0.12f,
    .reach = 1.5f,
    .layers = {{WAVE_NOISE, 0.5f, 4200.0f, .resonance = 3.0f, .decay = 0.004f},
               {WAVE_SINE, 0.25f, 2900.0f, .decay = 0.007f},
               {WAVE_SINE, 0.25f, 1150.0f, .decay = 0.009f},
               {WAVE_NOISE, 0.3f, 4800.0f, .resonance = 3.0f, .delay = 0.013f, .decay = 0.003f},
               {WAVE_NOISE, 0.12f, 5200.0f, .resonance = 3.0f, .delay = 0.02f, .decay = 0.003f}}};

const Sound magnet_part = {.seconds = 0.08f,
                           .layers = {{WAVE_NOISE, 0.35f, 1800.0f, 900.0f, 2.0f, .decay = 0.012f},
                                      {WAVE_SINE, 0.2f, 420.0f, 260.0f, .decay = 0.02f}}};

const Sound coil_hum = {.seconds = 1.0f,
                        .loops = true,
                        .layers = {{WAVE_SINE, 0.13f, 100.0f},
                                   {WAVE_PULSES, 0.17f, 100.0f, .brightness = 1300.0f},
                                   {WAVE_SINE, 0.05f, 301.0f, .throb = 3.0f}}};

const Sound coil_relay = {
    .seconds = 0.2f,
    .layers = {{WAVE_NOISE, 0.5f, 1500.0f, .resonance = 2.0f, .decay = 0.008f},
               {WAVE_SINE, 0.45f, 130.0f, 70.0f, .decay = 0.045f}}};

const Sound coil_slide = {
    .seconds = 0.3f,
    .layers = {{WAVE_NOISE, 0.25f, 1400.0f, 3400.0f, 6.0f, .attack = 0.06f, .decay = 0.14f}}};

/* The low modes of a free disc stand as 1 : 1.73 : 2.33 : 3.91. */
const Sound gong_ring = {.seconds = 2.5f,
                         .reach = 2.0f,
                         .layers = {{WAVE_SINE, 0.28f, 392.0f, .decay = 0.55f, .throb = 3.0f},
                                    {WAVE_SINE, 0.18f, 678.0f, .decay = 0.45f},
                                    {WAVE_SINE, 0.13f, 913.0f, .decay = 0.3f},
                                    {WAVE_SINE, 0.09f, 1533.0f, .decay = 0.18f},
                                    {WAVE_NOISE, 0.15f, 2600.0f, .decay = 0.006f}}};

const Sound card_chime = {
    .seconds = 0.8f,
    .reach = 2.0f,
    .layers = {{WAVE_SINE, 0.25f, 784.0f, .attack = 0.004f, .decay = 0.12f},
               {WAVE_SINE, 0.25f, 1175.0f, .delay = 0.1f, .attack = 0.004f, .decay = 0.15f}}};

const Sound cube_tick = {.seconds = 0.1f,
                         .layers = {{WAVE_SINE, 0.16f, 1900.0f, .decay = 0.018f},
                                    {WAVE_NOISE, 0.1f, 3500.0f, .decay = 0.003f}}};

const Sound charge_zap = {
    .seconds = 0.35f,
    .reach = 2.0f,
    .layers = {{WAVE_SINE, 0.35f, 330.0f, 660.0f, .attack = 0.005f, .decay = 0.1f},
               {WAVE_SAW, 0.12f, 165.0f, 330.0f, .brightness = 2000.0f, .decay = 0.07f},
               {WAVE_CRACKLE, 0.2f, 500.0f, .decay = 0.04f}}};

const Sound swarm_drone = {
    .seconds = 2.0f,
    .loops = true,
    .layers = {{WAVE_SINE, 0.2f, 110.0f},
               {WAVE_SINE, 0.1f, 165.0f, .throb = 1.5f},
               {WAVE_NOISE, 0.05f, 880.0f, .resonance = 12.0f, .throb = 0.5f}}};
