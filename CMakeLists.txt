cmake_minimum_required(VERSION 3.22)
project(arclab VERSION 0.2.0 DESCRIPTION "A VR physics playground" LANGUAGES C)

option(ARCLAB_WERROR "Treat compiler warnings as errors" OFF)
option(ARCLAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ARCLAB_STANDALONE "Build the libraries from source, for an archive that has them all" OFF)
option(BUILD_TESTING "Build the tests and the benchmark" ON)

if(WIN32)
    enable_language(CXX RC) # the OpenXR loader is C++, and is linked in
elseif(ARCLAB_STANDALONE)
    enable_language(CXX)
    # Its C++ library is its own, and hidden from drivers, which load the system's.
    add_link_options(-static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
    set(CMAKE_INSTALL_RPATH $ORIGIN/../lib/arclab)
endif()

include(cmake/Dependencies.cmake) # first, so that our warnings are not asked of others' code
include(cmake/Compiler.cmake)
include(cmake/Embed.cmake)
include(cmake/Layer.cmake)

add_subdirectory(src)
include(cmake/Packaging.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
