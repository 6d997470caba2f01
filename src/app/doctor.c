#include "app/doctor.h"

#include "audio/audio.h"

void doctor_print(FILE *file) {
    Error error;
    Audio *audio = audio_open(&error);
    fprintf(file, "Sound: %s\n", audio != NULL ? audio_describe(audio) : error.message);
    audio_close(audio);
}
