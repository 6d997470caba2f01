/* For LD_PRELOAD. Its one fault:
 *   title-bar   GLFW's event calls block, as they do on Windows while the title bar is held */
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

#include "faults.h"

enum { POLL_MICROSECONDS = 10000 };

EXPORTED void glfwPollEvents(void);
EXPORTED void glfwWaitEventsTimeout(double seconds);

void glfwWaitEventsTimeout(double seconds) {
    for (faults_refresh(); fault("title-bar"); faults_refresh()) {
        log_call("title-bar", "%s", "");
        usleep(POLL_MICROSECONDS);
    }
    void *symbol = dlsym(RTLD_NEXT, "glfwWaitEventsTimeout");
    void (*real)(double) = NULL;
    memcpy(&real, &symbol, sizeof real);
    real(seconds);
}

void glfwPollEvents(void) {
    glfwWaitEventsTimeout(0.0);
}
