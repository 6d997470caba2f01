#include "frame/setting.h"

#include <math.h>

const char *const setting_off_on[] = {"off", "on", NULL};

double setting_number(const SettingGroup *group, int index) {
    const double value = group->values[index];
    return isnan(value) ? group->table[index].automatic(group->values) : value;
}

float setting_float(const SettingGroup *group, int index) {
    return (float)setting_number(group, index);
}

int setting_int(const SettingGroup *group, int index) {
    return (int)setting_number(group, index);
}

int setting_choice_count(const Setting *setting) {
    int count = 0;
    while (setting->choices != NULL && setting->choices[count] != NULL) {
        count++;
    }
    return count;
}
