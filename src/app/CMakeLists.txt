arclab_layer(app scenes player audio display)
target_link_libraries(app PRIVATE dep::cjson dep::inih dep::stb)
target_link_options(app INTERFACE -Wl,--warn-unresolved-symbols -Wl,-z,lazy) # until every layer is in
