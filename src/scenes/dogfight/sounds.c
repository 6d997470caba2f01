#include "scenes/dogfight/dogfight.h"

/* A thump under a falling zap. */
const Sound dogfight_cannon = {
    .seconds = 0.3f,
    .reach = 5.0f,
    .layers = {
        {WAVE_SINE, 0.45f, 170.0f, .end_pitch = 40.0f, .decay = 0.07f},
        {WAVE_SAW, 0.22f, 1100.0f, .end_pitch = 70.0f, .brightness = 3500.0f, .decay = 0.07f},
        {WAVE_NOISE, 0.2f, 2400.0f, .decay = 0.02f}}};

/* Higher and thinner than the cannon, so that it is heard as the cue to dodge. */
const Sound dogfight_laser = {
    .seconds = 0.35f,
    .reach = 70.0f,
    .layers = {
        {WAVE_SINE, 0.3f, 2600.0f, .end_pitch = 320.0f, .decay = 0.12f},
        {WAVE_PULSES, 0.2f, 1330.0f, .end_pitch = 170.0f, .brightness = 5000.0f, .decay = 0.1f}}};

const Sound dogfight_whizz = {.seconds = 0.4f,
                              .reach = 5.0f,
                              .layers = {{WAVE_NOISE, 0.55f, 3800.0f, .end_pitch = 500.0f,
                                          .resonance = 4.0f, .attack = 0.08f, .decay = 0.11f},
                                         {WAVE_SAW, 0.15f, 620.0f, .end_pitch = 180.0f,
                                          .brightness = 2000.0f, .attack = 0.08f, .decay = 0.1f}}};

const Sound dogfight_explosion = {
    .seconds = 1.8f,
    .reach = 60.0f,
    .layers = {{WAVE_SINE, 0.4f, 80.0f, .end_pitch = 24.0f, .decay = 0.35f},
               {WAVE_NOISE, 0.45f, 260.0f, .end_pitch = 50.0f, .decay = 0.45f},
               {WAVE_NOISE, 0.25f, 1800.0f, .decay = 0.06f},
               {WAVE_CRACKLE, 0.18f, 70.0f, .brightness = 3000.0f, .delay = 0.08f, .decay = 0.4f}}};

/* Its pitch climbs with the chain of kills. */
const Sound dogfight_kill = {
    .seconds = 0.4f,
    .layers = {{WAVE_SINE, 0.16f, 880.0f, .decay = 0.07f},
               {WAVE_SINE, 0.16f, 1320.0f, .delay = 0.06f, .decay = 0.09f}}};

const Sound dogfight_damage = {
    .seconds = 0.9f,
    .reach = 2.0f,
    .layers = {{WAVE_SINE, 0.45f, 120.0f, .end_pitch = 35.0f, .decay = 0.2f},
               {WAVE_PULSES, 0.3f, 95.0f, .end_pitch = 55.0f, .brightness = 2500.0f, .decay = 0.25f,
                .throb = 22.0f},
               {WAVE_CRACKLE, 0.3f, 500.0f, .decay = 0.18f}}};

/* Wreckage on the deflector: the unevenly spaced partials of a struck plate. */
const Sound dogfight_deflect = {.seconds = 1.0f,
                                .reach = 8.0f,
                                .layers = {{WAVE_SINE, 0.35f, 92.0f, .decay = 0.25f},
                                           {WAVE_SINE, 0.2f, 251.0f, .decay = 0.2f},
                                           {WAVE_SINE, 0.12f, 587.0f, .decay = 0.12f},
                                           {WAVE_NOISE, 0.3f, 700.0f, .decay = 0.05f}}};

/* Two notes, rich in overtones, which the ear places better than a pure tone. */
const Sound dogfight_warning = {
    .seconds = 0.45f,
    .reach = 6.0f,
    .layers = {{WAVE_SAW, 0.25f, 740.0f, .brightness = 6000.0f, .attack = 0.005f, .decay = 0.07f},
               {WAVE_SAW, 0.25f, 554.0f, .brightness = 6000.0f, .delay = 0.16f, .attack = 0.005f,
                .decay = 0.07f}}};

const Sound dogfight_fanfare = {
    .seconds = 1.6f,
    .layers = {{WAVE_SAW, 0.14f, 220.0f, .brightness = 1400.0f, .attack = 0.02f, .decay = 0.4f},
               {WAVE_SAW, 0.14f, 330.0f, .brightness = 1600.0f, .delay = 0.14f, .attack = 0.02f,
                .decay = 0.35f},
               {WAVE_SAW, 0.14f, 440.0f, .brightness = 1800.0f, .delay = 0.28f, .attack = 0.02f,
                .decay = 0.35f},
               {WAVE_SAW, 0.14f, 554.4f, .brightness = 2200.0f, .delay = 0.42f, .attack = 0.02f,
                .decay = 0.35f}}};

/* A generator running down. */
const Sound dogfight_defeat = {
    .seconds = 2.5f,
    .layers = {{WAVE_SAW, 0.3f, 330.0f, .end_pitch = 30.0f, .brightness = 1200.0f, .decay = 0.9f},
               {WAVE_SINE, 0.35f, 165.0f, .end_pitch = 22.0f, .decay = 1.0f, .throb = 7.0f}}};

/* Two saws that beat against each other, in a rush of air. */
const Sound dogfight_engine = {
    .seconds = 2.0f,
    .loops = true,
    .reach = 14.0f,
    .layers = {{WAVE_SAW, 0.16f, 196.0f, .brightness = 1500.0f},
               {WAVE_SAW, 0.14f, 203.0f, .brightness = 1100.0f, .throb = 31.0f},
               {WAVE_NOISE, 0.3f, 820.0f, .resonance = 5.0f},
               {WAVE_NOISE, 0.25f, 130.0f}}};

const Sound dogfight_hum = {.seconds = 2.0f,
                            .loops = true,
                            .layers = {{WAVE_SINE, 0.05f, 55.0f},
                                       {WAVE_SINE, 0.025f, 82.5f, .throb = 0.5f},
                                       {WAVE_NOISE, 0.03f, 180.0f}}};

const Sound dogfight_pistol = {
    .seconds = 0.2f,
    .layers = {
        {WAVE_SAW, 0.2f, 1900.0f, .end_pitch = 160.0f, .brightness = 4500.0f, .decay = 0.05f},
        {WAVE_SINE, 0.25f, 330.0f, .end_pitch = 90.0f, .decay = 0.04f}}};

/* The enemy's shot run backward, over a ring. */
const Sound dogfight_parry = {
    .seconds = 0.5f,
    .reach = 4.0f,
    .layers = {{WAVE_SINE, 0.25f, 420.0f, .end_pitch = 2600.0f, .decay = 0.12f},
               {WAVE_SINE, 0.2f, 1175.0f, .decay = 0.14f},
               {WAVE_NOISE, 0.2f, 3000.0f, .decay = 0.02f}}};

/* A bolt on armour. */
const Sound dogfight_clang = {.seconds = 0.4f,
                              .reach = 70.0f,
                              .layers = {{WAVE_SINE, 0.2f, 310.0f, .decay = 0.09f},
                                         {WAVE_SINE, 0.14f, 847.0f, .decay = 0.06f},
                                         {WAVE_NOISE, 0.22f, 1500.0f, .decay = 0.03f}}};

const Sound dogfight_pod = {
    .seconds = 0.7f,
    .reach = 3.0f,
    .layers = {{WAVE_SINE, 0.16f, 784.0f, .attack = 0.005f, .decay = 0.1f},
               {WAVE_SINE, 0.16f, 988.0f, .delay = 0.07f, .attack = 0.005f, .decay = 0.1f},
               {WAVE_SINE, 0.16f, 1568.0f, .delay = 0.14f, .attack = 0.005f, .decay = 0.14f}}};

const Sound dogfight_torpedo = {
    .seconds = 1.0f,
    .loops = true,
    .reach = 40.0f,
    .layers = {{WAVE_SAW, 0.14f, 300.0f, .brightness = 2500.0f, .throb = 4.0f}}};

const Sound *const dogfight_sounds[] = {&dogfight_cannon, &dogfight_laser, &dogfight_whizz,
                                        &dogfight_explosion, &dogfight_kill, &dogfight_pistol,
                                        &dogfight_parry, &dogfight_clang,
                                        /* The ship's own. */
                                        &dogfight_damage, &dogfight_deflect, &dogfight_warning,
                                        &dogfight_fanfare, &dogfight_defeat, &dogfight_pod,
                                        /* Loops. */
                                        &dogfight_engine, &dogfight_hum, &dogfight_torpedo, NULL};

void cue_chime(Cues *cues, const Sound *sound, float pitch) {
    cue_sound(cues, &(SoundCue){.sound = sound, .gain = 1.0f, .pitch = pitch, .ambient = true});
}
