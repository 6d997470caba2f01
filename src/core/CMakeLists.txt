arclab_layer(core Threads::Threads m)
target_compile_definitions(core PUBLIC ARCLAB_VERSION="${PROJECT_VERSION}")
if(NOT WIN32)
    target_compile_definitions(core PRIVATE _POSIX_C_SOURCE=200809L)
endif()

file(GLOB assets CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/assets/tours/* ${PROJECT_SOURCE_DIR}/assets/*.csv)
arclab_embed(core bundled_assets ${PROJECT_SOURCE_DIR}/assets ${assets})
