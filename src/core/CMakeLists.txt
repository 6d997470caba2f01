arclab_layer(core Threads::Threads m)
target_compile_definitions(core PUBLIC ARCLAB_VERSION="${PROJECT_VERSION}")
if(WIN32)
    target_compile_definitions(core PRIVATE WIN32_LEAN_AND_MEAN)
    target_link_libraries(core PUBLIC shell32)
else()
    target_compile_definitions(core PRIVATE _XOPEN_SOURCE=700)
endif()

file(GLOB assets CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/assets/tours/* ${PROJECT_SOURCE_DIR}/assets/*.csv)
arclab_embed(core bundled_assets ${PROJECT_SOURCE_DIR}/assets ${assets})
