#include "stage/timbres.h"

#include "stage/knocks.h"
#include "stage/prop.h"

const Sound knock_plain = {
    .seconds = 0.15f,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.5f, 1400.0f, .resonance = 1.5f, .decay = 0.008f},
               {WAVE_SINE, 0.3f, 410.0f, .decay = 0.018f},
               {WAVE_SINE, 0.15f, 1130.0f, .decay = 0.01f}},
};

/* The partials of a free bar stand as 1 : 2.76 : 5.40. A real one has pairs, which beat. */
const Sound knock_metal = {
    .seconds = 0.7f,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.3f, 4500.0f, .decay = 0.004f},
               {WAVE_SINE, 0.2f, 880.0f, .decay = 0.11f},
               {WAVE_SINE, 0.1f, 1013.0f, .decay = 0.08f},
               {WAVE_SINE, 0.18f, 2429.0f, .decay = 0.08f, .throb = 13.0f},
               {WAVE_SINE, 0.12f, 4752.0f, .decay = 0.04f}},
};

const Sound knock_wood = {
    .seconds = 0.2f,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.35f, 2200.0f, .resonance = 2.0f, .decay = 0.006f},
               {WAVE_SINE, 0.4f, 560.0f, .decay = 0.028f},
               {WAVE_SINE, 0.2f, 1290.0f, .decay = 0.014f}},
};

const Sound knock_soft = {
    .seconds = 0.2f,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.3f, 420.0f, .brightness = 1200.0f, .attack = 0.002f, .decay = 0.018f},
               {WAVE_SINE, 0.55f, 170.0f, .end_pitch = 95.0f, .attack = 0.002f, .decay = 0.035f}},
};

/* It does not ring: a crack and a thud. */
static const Sound knock_stone = {
    .seconds = 0.12f,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.6f, 3600.0f, .decay = 0.005f},
               {WAVE_NOISE, 0.4f, 330.0f, .resonance = 1.5f, .decay = 0.016f}},
};

static const Sound knock_glass = {
    .seconds = 0.35f,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.25f, 6000.0f, .decay = 0.002f},
               {WAVE_SINE, 0.25f, 2150.0f, .decay = 0.05f},
               {WAVE_SINE, 0.16f, 3890.0f, .decay = 0.035f},
               {WAVE_SINE, 0.1f, 6080.0f, .decay = 0.02f}},
};

static const Sound knock_rubber = {
    .seconds = 0.2f,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.2f, 700.0f, .attack = 0.001f, .decay = 0.008f},
               {WAVE_SINE, 0.6f, 260.0f, .end_pitch = 170.0f, .attack = 0.001f, .decay = 0.03f}},
};

static const Sound roll_hard = {
    .seconds = 1.9f,
    .loops = true,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.4f, 330.0f, .resonance = 1.5f, .brightness = 1500.0f},
               {WAVE_NOISE, 0.15f, 1300.0f, .resonance = 2.0f, .throb = 7.0f},
               {WAVE_CRACKLE, 0.2f, 60.0f, .brightness = 2500.0f}},
};

static const Sound roll_wood = {
    .seconds = 1.9f,
    .loops = true,
    .reach = 3.0f,
    .layers = {{WAVE_NOISE, 0.6f, 170.0f, .resonance = 2.5f, .brightness = 900.0f},
               {WAVE_NOISE, 0.22f, 520.0f, .resonance = 2.5f, .brightness = 2000.0f,
                .throb = 6.0f}},
};

static const Sound roll_soft = {
    .seconds = 1.3f,
    .loops = true,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.2f, 190.0f, .brightness = 600.0f},
               {WAVE_NOISE, 0.03f, 1800.0f, .throb = 5.0f}},
};

static const Sound scrape_hard = {
    .seconds = 1.3f,
    .loops = true,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.3f, 1900.0f, .brightness = 7000.0f},
               {WAVE_CRACKLE, 0.5f, 600.0f, .brightness = 5000.0f},
               {WAVE_NOISE, 0.15f, 380.0f}},
};

/* The grit rings the bar's partials. */
static const Sound scrape_metal = {
    .seconds = 1.3f,
    .loops = true,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.15f, 880.0f, .resonance = 25.0f},
               {WAVE_NOISE, 0.2f, 2429.0f, .resonance = 25.0f},
               {WAVE_NOISE, 0.12f, 4752.0f, .resonance = 20.0f},
               {WAVE_CRACKLE, 0.35f, 500.0f, .brightness = 7000.0f}},
};

static const Sound scrape_wood = {
    .seconds = 1.3f,
    .loops = true,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.35f, 560.0f, .resonance = 2.0f},
               {WAVE_NOISE, 0.2f, 1500.0f, .brightness = 4000.0f},
               {WAVE_CRACKLE, 0.2f, 250.0f, .brightness = 2000.0f}},
};

static const Sound scrape_soft = {
    .seconds = 1.3f,
    .loops = true,
    .reach = 2.0f,
    .layers = {{WAVE_NOISE, 0.18f, 1100.0f, .brightness = 3500.0f}},
};

/* Narrow enough to have a pitch, so that its Doppler shift is heard. */
const Sound timbre_rush = {
    .seconds = 1.3f,
    .loops = true,
    .reach = 3.0f,
    .layers = {{WAVE_NOISE, 0.45f, 1100.0f, .resonance = 5.0f, .throb = 14.0f},
               {WAVE_NOISE, 0.2f, 600.0f, .brightness = 3000.0f}},
};

const Sound *const knock_sounds[] = {
    /* Of the stock substances, in their order. */
    &knock_plain, &knock_metal, &knock_wood, &knock_soft,
    /* Of other timbres. */
    &knock_stone, &knock_glass, &knock_rubber,
    /* Loops. */
    &roll_hard, &roll_wood, &roll_soft, &scrape_hard, &scrape_metal, &scrape_wood, &scrape_soft,
    &timbre_rush, NULL};

static const SurfaceSounds timbres[TIMBRE_COUNT] = {
    [TIMBRE_PLAIN] = {&knock_plain, &roll_hard, &scrape_hard, .brightness = 4500.0f},
    [TIMBRE_METAL] = {&knock_metal, &roll_hard, &scrape_metal, .brightness = 7000.0f},
    [TIMBRE_WOOD] = {&knock_wood, &roll_wood, &scrape_wood, .brightness = 2800.0f},
    [TIMBRE_SOFT] = {&knock_soft, &roll_soft, &scrape_soft, .brightness = 900.0f, .muffles = true},
    [TIMBRE_STONE] = {&knock_stone, &roll_hard, &scrape_hard, .brightness = 6000.0f},
    [TIMBRE_GLASS] = {&knock_glass, &roll_hard, &scrape_hard, .brightness = 7000.0f},
    [TIMBRE_RUBBER] = {&knock_rubber, &roll_soft, &scrape_soft, .brightness = 1200.0f,
                       .muffles = true},
};

SurfaceSounds timbre_sounds(const Stage *stage, BodyId id, int part) {
    static const Timbre of_substance[MAX_SUBSTANCES] = {[SUBSTANCE_METAL] = TIMBRE_METAL,
                                                        [SUBSTANCE_WOOD] = TIMBRE_WOOD,
                                                        [SUBSTANCE_SOFT] = TIMBRE_SOFT};
    const Makeup makeup = prop_makeup(stage, id, part);
    const bool by_looks =
        makeup.timbre != TIMBRE_PLAIN && world_info(stage->world, id)->substance != SUBSTANCE_SOFT;
    SurfaceSounds sounds = timbres[by_looks ? makeup.timbre : of_substance[makeup.substance]];
    const Sound *knock = stage->knocks[makeup.substance];
    const bool own = knock != timbres[of_substance[makeup.substance]].knock;
    sounds.knock = own ? knock : sounds.knock;
    return sounds;
}
