# The language level, warnings and floating-point rules that every target shares.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()
# Assertions guard pool sizes and handles, and cost too little to leave out.
set(CMAKE_C_FLAGS_RELEASE "-O2")

add_compile_options(
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wstrict-prototypes
    -Wmissing-prototypes -Wcast-qual -Wformat=2 -Wundef -Wvla -Wwrite-strings
    -Wno-missing-field-initializers
    # A fused multiply-add rounds differently, so scalar and vector code would drift apart.
    -ffp-contract=off
    -fno-math-errno)
if(CMAKE_C_COMPILER_ID MATCHES "Clang")
    # Enumerations name our whole-number constants, which C makes plain ints.
    add_compile_options(-Wno-enum-float-conversion)
endif()
if(MINGW)
    # Its isfinite and isnan macros set this off for every double.
    add_compile_options(-Wno-float-conversion)
endif()
if(ARCLAB_WERROR)
    add_compile_options(-Werror)
endif()
# The preset takes Clang, whose checked code runs about twice as fast as GCC's.
if(ARCLAB_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(-O2 -g1 -fno-omit-frame-pointer ${sanitizers})
    add_compile_definitions(ARCLAB_SANITIZE)
    add_link_options(${sanitizers})
endif()
