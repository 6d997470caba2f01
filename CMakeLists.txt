cmake_minimum_required(VERSION 3.22)
project(arclab VERSION 0.1.0 DESCRIPTION "A VR physics playground" LANGUAGES C)
if(WIN32)
    enable_language(CXX RC) # the OpenXR loader is C++, and is linked in
endif()

option(ARCLAB_WERROR "Treat compiler warnings as errors" OFF)
option(ARCLAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BUILD_TESTING "Build the tests and the benchmark" ON)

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
