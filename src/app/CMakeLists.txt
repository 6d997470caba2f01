arclab_layer(app scenes player audio display)
target_link_libraries(app PRIVATE dep::cjson dep::inih dep::stb)
target_link_options(app INTERFACE -no-pie -Wl,--warn-unresolved-symbols) # until every layer is in
