# Finds each library and gives it one name, dep::NAME, for the layers to link.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

function(arclab_dependency name module)
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${module})
    add_library(dep::${name} ALIAS PkgConfig::${name})
endfunction()

arclab_dependency(cglm cglm)
arclab_dependency(cjson libcjson)
arclab_dependency(glfw glfw3)
arclab_dependency(inih inih)
arclab_dependency(openal openal)
arclab_dependency(openxr openxr)
arclab_dependency(stb stb)
arclab_dependency(vulkan vulkan)

find_program(GLSLC glslc REQUIRED)
find_file(ARCLAB_FONT DejaVuSans.ttf REQUIRED
    PATHS /usr/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF
    NO_CMAKE_FIND_ROOT_PATH)
