arclab_layer(render frame dep::vulkan)

file(GLOB shaders CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/shaders/*.vert ${PROJECT_SOURCE_DIR}/shaders/*.frag
    ${PROJECT_SOURCE_DIR}/shaders/*.comp)
set(modules "")
foreach(shader IN LISTS shaders)
    get_filename_component(name ${shader} NAME)
    set(module ${CMAKE_CURRENT_BINARY_DIR}/${name})
    add_custom_command(OUTPUT ${module}
        COMMAND ${GLSLC} --target-env=vulkan1.1 -O -Werror -MD -MF ${module}.d -o ${module} ${shader}
        DEPENDS ${shader} DEPFILE ${module}.d COMMENT "Compiling ${name}" VERBATIM)
    list(APPEND modules ${module})
endforeach()
arclab_embed(render shader_modules ${CMAKE_CURRENT_BINARY_DIR} ${modules})
