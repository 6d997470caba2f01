/* Measures sound. A NaN among the samples makes a level NaN. */
#pragma once

typedef struct Trace {
    const float *samples;
    int count;
    int stride; /* 2 for one ear of a stereo mix */
    int rate;
} Trace;

/* The part between two times, s. */
Trace ear_between(Trace trace, float from, float to);
float ear_rms(Trace trace);
float ear_peak(Trace trace);
/* When it first passes `level`, or INFINITY. */
float ear_onset(Trace trace, float level);
/* The amplitude of one frequency, and the RMS of those within a tenth of one. */
float ear_tone(Trace trace, float hertz);
float ear_band(Trace trace, float hertz);
