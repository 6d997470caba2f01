# Tests are found by name, as FOLDER/test_*.c (cmocka) or FOLDER/test_*.py (unittest).
# Those labelled "sanitize" need no device, and also run under ASan and UBSan.

arclab_dependency(cmocka cmocka)
find_program(ARCLAB_PYTHON python3 REQUIRED HINTS /usr/bin)
set(skipped 77)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC
    _POSIX_C_SOURCE=200809L TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
if(CMAKE_CROSSCOMPILING)
    target_compile_definitions(test_support PUBLIC ARCLAB_EMULATED)
endif()
# cmocka's macros convert and cast freely.
target_compile_options(test_support PUBLIC -Wno-conversion -Wno-double-promotion -Wno-cast-qual)
target_link_libraries(test_support PUBLIC app audio render player dep::cmocka)

function(test_name path variable)
    string(REGEX REPLACE "^(.*)/test_(.*)\\.[a-z]+$" "\\1_\\2" name ${path})
    set(${variable} ${name} PARENT_SCOPE)
endfunction()

file(GLOB c_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(path IN LISTS c_tests)
    test_name(${path} name)
    add_executable(${name} ${path})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS sanitize TIMEOUT 900)
endforeach()
# It spends its time in OpenAL, and on tours that other tests play under the sanitizers.
set_tests_properties(audio_tours PROPERTIES LABELS "")
target_sources(scenes_tutorial PRIVATE ${PROJECT_SOURCE_DIR}/examples/bounce.c)

file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
foreach(path IN LISTS python_tests)
    test_name(${path} name)
    add_test(NAME ${name} COMMAND ${ARCLAB_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${path}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE ${skipped} TIMEOUT 1200 ENVIRONMENT
        "ARCLAB=${PROJECT_BINARY_DIR}/arclab;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
    # The longest start first, so that no core waits for the last one.
    if(name MATCHES "flash|faults")
        set_tests_properties(${name} PROPERTIES COST 200)
    else()
        set_tests_properties(${name} PROPERTIES COST 100)
    endif()
endforeach()

# Folders with programs of their own, such as the benchmark.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
if(ARCLAB_SANITIZE)
    list(FILTER lists EXCLUDE REGEX "/(bench|dogfight)/CMakeLists.txt$") # nothing there is run
elseif(CMAKE_CROSSCOMPILING)
    set(lists "") # only the unit tests run under an emulator
endif()
foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
