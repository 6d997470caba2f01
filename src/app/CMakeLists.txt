arclab_layer(app scenes player audio display)
target_link_libraries(app PRIVATE dep::cjson dep::inih dep::stb)
