/* Measures sound. A NaN among the samples makes a level NaN. */
#pragma once

typedef struct Signal {
    const float *samples;
    int count;
    int stride; /* 2 for one ear of a stereo mix */
    int rate;
} Signal;

/* The part between two times, s. */
Signal signal_between(Signal wave, float from, float to);
float signal_rms(Signal wave);
float signal_peak(Signal wave);
/* When it first passes `level`, or INFINITY. */
float signal_onset(Signal wave, float level);
/* The amplitude of one frequency, and the RMS of those within a tenth of one. */
float signal_tone(Signal wave, float hertz);
float signal_band(Signal wave, float hertz);
/* The time in which the octave about `hertz` would fall by 60 dB: twice that from -5 to -35 dB of
 * its energy still to come (Schroeder's method). */
float signal_decay_time(Signal wave, float hertz);

/* In LUFS, by ITU-R BS.1770. */
typedef struct Loudness {
    float integrated;
    float loudest, quietest; /* in 0.4 s; the quietest leaves out the first second */
} Loudness;

/* Of both ears, given the left one. Up to 200 s. */
Loudness stereo_loudness(Signal left);
