# These programs are our own layers, with some calls between them led through a test by the
# linker's --wrap.
function(arclab_wrap target scope)
    list(TRANSFORM ARGN PREPEND "LINKER:--wrap=")
    target_link_options(${target} ${scope} ${ARGN})
endfunction()

add_library(fake_display OBJECT fake_display.c)
target_link_libraries(fake_display PUBLIC test_support)
arclab_wrap(fake_display INTERFACE display_begin display_end display_read display_info
    display_wants_mirror_shot player_update)

foreach(name live live_hands live_setups live_goals)
    add_executable(app_${name} ${name}.c)
    target_link_libraries(app_${name} PRIVATE fake_display)
    add_test(NAME app_${name} COMMAND app_${name})
endforeach()

add_executable(soak soak.c audit.c)
arclab_wrap(soak PRIVATE stage_step world_step)
target_link_libraries(soak PRIVATE fake_display)
add_test(NAME app_soak
    COMMAND soak --seconds 24 --switches 18 --replay ${CMAKE_CURRENT_BINARY_DIR}/soak.txt)
set_tests_properties(app_live app_live_hands app_live_setups app_live_goals app_soak PROPERTIES
    LABELS sanitize TIMEOUT 900 COST 100)

add_executable(arclab_watched counting.c locale.c ${PROJECT_SOURCE_DIR}/src/main.c)
target_link_libraries(arclab_watched PRIVATE app)
arclab_wrap(arclab_watched PRIVATE malloc calloc realloc aligned_alloc posix_memalign strdup qsort
    fopen display_begin display_end display_close loaded_scene_create player_enter)

if(ARCLAB_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
    # Without the sanitizer's own operator new, a leak's trace ends in libstdc++, short of the
    # validation layer that keep_drivers.h excuses.
    target_link_libraries(soak PRIVATE -fsanitize-link-c++-runtime stdc++)
endif()
