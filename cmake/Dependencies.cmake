# Gives each library one name, dep::NAME, for the layers to link. It is the first of these:
#   1. unpacked sources, named by -DFETCHCONTENT_SOURCE_DIR_<NAME>=FOLDER;
#   2. the system's, through pkg-config, unless ARCLAB_STANDALONE is on;
#   3. a pinned release, which is downloaded (Sources.cmake).

find_package(PkgConfig)
find_package(Threads REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/Sources.cmake)

function(arclab_dependency name module)
    string(TOUPPER ${name} upper)
    # Vulkan's loader belongs to the system, with its drivers.
    if(name STREQUAL vulkan AND NOT WIN32)
        set(own OFF)
    elseif(FETCHCONTENT_SOURCE_DIR_${upper} OR (ARCLAB_STANDALONE AND COMMAND build_${name}))
        set(own ON)
    endif()
    if(PKG_CONFIG_FOUND AND NOT own)
        pkg_check_modules(system_${name} QUIET IMPORTED_TARGET GLOBAL ${module})
    endif()
    add_library(dep::${name} INTERFACE IMPORTED GLOBAL)
    if(TARGET PkgConfig::system_${name})
        target_link_libraries(dep::${name} INTERFACE PkgConfig::system_${name})
    elseif(COMMAND build_${name})
        message(STATUS "Building ${name} from source")
        cmake_language(CALL build_${name})
    else()
        message(FATAL_ERROR "${module} was not found. Install its development package.")
    endif()
endfunction()

arclab_dependency(cglm cglm)
arclab_dependency(cjson libcjson)
arclab_dependency(glfw glfw3)
arclab_dependency(inih inih)
arclab_dependency(openal openal)
arclab_dependency(openxr openxr)
arclab_dependency(stb stb)
arclab_dependency(vulkan vulkan)

find_program(GLSLC glslc HINTS $ENV{VULKAN_SDK}/bin REQUIRED)
find_file(ARCLAB_FONT DejaVuSans.ttf
    PATHS /usr/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF
    NO_CMAKE_FIND_ROOT_PATH)
if(NOT ARCLAB_FONT)
    fetch_font()
endif()
