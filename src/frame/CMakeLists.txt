arclab_layer(frame mesh)

add_executable(bake_font ${PROJECT_SOURCE_DIR}/tools/bake_font.c)
target_include_directories(bake_font PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bake_font PRIVATE dep::stb m)
add_custom_command(OUTPUT font_data.c
    COMMAND bake_font ${ARCLAB_FONT} font_data.c
    DEPENDS bake_font ${ARCLAB_FONT} COMMENT "Baking the font" VERBATIM)
target_sources(frame PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/font_data.c)
