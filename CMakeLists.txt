cmake_minimum_required(VERSION 3.22)
project(arclab VERSION 0.1.0 DESCRIPTION "A VR physics playground" LANGUAGES C)

option(ARCLAB_WERROR "Treat compiler warnings as errors" OFF)
option(ARCLAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BUILD_TESTING "Build the tests and the benchmark" ON)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Layer.cmake)

add_subdirectory(src)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
