# How to build each library that the system does not have. Each build_NAME fills in dep::NAME.

include(FetchContent)
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
endif()

# Sets `source` to the library's folder, without adding its own build.
function(fetch name repository tag)
    FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
        SOURCE_SUBDIR no-such-folder)
    FetchContent_MakeAvailable(${name})
    set(source ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# Adds the library's own build. Each argument is one of its options, as NAME=VALUE.
function(add_its_build name)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    foreach(option IN LISTS ARGN)
        string(REPLACE "=" ";" pair ${option})
        set(${pair} CACHE INTERNAL "")
    endforeach()
    add_subdirectory(${source} ${FETCHCONTENT_BASE_DIR}/${name}-build EXCLUDE_FROM_ALL)
endfunction()

# For a library that is one C file.
function(add_one_file name file)
    add_library(${name}_built STATIC ${file})
    target_include_directories(${name}_built SYSTEM PUBLIC ${source})
    target_link_libraries(dep::${name} INTERFACE ${name}_built)
endfunction()

function(build_cglm)
    fetch(cglm recp/cglm v0.9.6)
    target_include_directories(dep::cglm INTERFACE ${source}/include)
endfunction()

function(build_cjson)
    fetch(cjson DaveGamble/cJSON v1.7.18)
    add_one_file(cjson ${source}/cJSON.c)
    target_compile_definitions(cjson_built PUBLIC CJSON_HIDE_SYMBOLS)
endfunction()

function(build_glfw)
    fetch(glfw glfw/glfw 3.4)
    add_its_build(glfw GLFW_BUILD_DOCS=OFF GLFW_BUILD_EXAMPLES=OFF GLFW_BUILD_TESTS=OFF
        GLFW_INSTALL=OFF)
    target_include_directories(dep::glfw INTERFACE ${source}/include)
    target_link_libraries(dep::glfw INTERFACE glfw)
endfunction()

function(build_inih)
    fetch(inih benhoyt/inih r59)
    add_one_file(inih ${source}/ini.c)
endfunction()

# A shared library, as its licence (the LGPL) asks. It opens each sound server's library at run time,
# except sndio's.
function(build_openal)
    fetch(openal kcat/openal-soft 1.24.2)
    add_its_build(openal ALSOFT_UTILS=OFF ALSOFT_EXAMPLES=OFF ALSOFT_INSTALL=OFF ALSOFT_EAX=OFF
        ALSOFT_UPDATE_BUILD_VERSION=OFF ALSOFT_BACKEND_SNDIO=OFF)
    target_include_directories(dep::openal INTERFACE ${source}/include)
    target_link_libraries(dep::openal INTERFACE OpenAL)
endfunction()

function(build_openxr)
    fetch(openxr KhronosGroup/OpenXR-SDK release-1.1.47)
    add_its_build(openxr DYNAMIC_LOADER=OFF BUILD_API_LAYERS=OFF BUILD_TESTS=OFF
        BUILD_CONFORMANCE_TESTS=OFF BUILD_WITH_SYSTEM_JSONCPP=OFF
        CMAKE_DISABLE_FIND_PACKAGE_OpenGL=ON)
    target_include_directories(dep::openxr INTERFACE
        "$<TARGET_PROPERTY:openxr_loader,INTERFACE_INCLUDE_DIRECTORIES>")
    target_link_libraries(dep::openxr INTERFACE openxr_loader)
endfunction()

function(build_stb)
    fetch(stb nothings/stb 5c205738c191bcb0abc65c4febfa9bd25ff35234)
    file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#include <stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
]])
    add_one_file(stb ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
    target_link_libraries(stb_built PRIVATE m)
    set(ARCLAB_STB_SOURCE ${source} CACHE INTERNAL "")
endfunction()

# On Windows the loader, vulkan-1.dll, comes with the GPU's driver. All that linking needs is a list
# of its functions, which the header gives.
function(build_vulkan)
    if(NOT MINGW)
        message(FATAL_ERROR "The Vulkan loader was not found. Install its development package.")
    endif()
    fetch(vulkan KhronosGroup/Vulkan-Headers v1.3.239)
    file(READ ${source}/include/vulkan/vulkan_core.h header)
    string(REGEX MATCHALL "VKAPI_CALL vk[A-Za-z0-9]+" functions "${header}")
    list(TRANSFORM functions REPLACE "VKAPI_CALL " "")
    list(JOIN functions "\n" functions)
    set(base ${CMAKE_CURRENT_BINARY_DIR}/vulkan-1)
    file(WRITE ${base}.def "LIBRARY vulkan-1.dll\nEXPORTS\n${functions}\n")
    execute_process(COMMAND ${CMAKE_DLLTOOL} -d ${base}.def -l ${base}.a COMMAND_ERROR_IS_FATAL ANY)
    target_include_directories(dep::vulkan INTERFACE ${source}/include)
    target_link_libraries(dep::vulkan INTERFACE ${base}.a)
endfunction()

function(fetch_font)
    set(releases https://github.com/dejavu-fonts/dejavu-fonts/releases/download)
    FetchContent_Declare(font URL ${releases}/version_2_37/dejavu-sans-ttf-2.37.zip
        URL_HASH SHA256=5c6e497a2f36552cb5ffb112c413a6af39c0f3c47653662b90b4fa6499822fd7)
    FetchContent_MakeAvailable(font)
    set(ARCLAB_FONT ${font_SOURCE_DIR}/ttf/DejaVuSans.ttf CACHE FILEPATH "DejaVu Sans" FORCE)
endfunction()
