/* Wall-clock time. The simulation never reads it. */
#pragma once

/* Seconds from an arbitrary start; never runs backward. */
double clock_seconds(void);
/* The processor time that the calling thread has used, in seconds. Windows counts that in ticks of
 * 16 ms, too coarse for a frame, so there this is clock_seconds. */
double clock_thread_seconds(void);
void clock_sleep(double seconds);
