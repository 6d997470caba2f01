/* Stands in for ffmpeg.exe, which Debian lacks. It copies its input to the file that its last
 * argument names, where the real ffmpeg can read it. Windows only: check_wine.py compiles it. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <wchar.h>

int wmain(int count, wchar_t **arguments) {
    setmode(STDIN_FILENO, O_BINARY);
    FILE *file = _wfopen(arguments[count - 1] + wcslen(L"file:"), L"wb");
    for (int byte = 0; file != NULL && (byte = getchar()) != EOF;) {
        putc(byte, file);
    }
    return file == NULL || fclose(file) != 0;
}
