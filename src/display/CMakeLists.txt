arclab_layer(display frame)
target_link_libraries(display PRIVATE render dep::glfw dep::openxr)
