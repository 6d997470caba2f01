#include "support/check.h"

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, outside %.9g to %.9g\n", what, value, low, high);
        _fail(file, line);
    }
}
