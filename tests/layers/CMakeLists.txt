# Test-only layers that sit between Arclab and a real OpenXR runtime or Vulkan driver. They use the
# headers alone: the loaders hand them every function.

function(test_layer name dependency)
    add_library(${name} MODULE faults.c ${ARGN})
    get_target_property(headers ${dependency} INTERFACE_INCLUDE_DIRECTORIES)
    if(headers)
        target_include_directories(${name} PRIVATE ${headers})
    endif()
    target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
    target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
    set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden)
endfunction()

if(NOT WIN32)
    test_layer(openxr_faults dep::openxr
        openxr_layer.c openxr_beat.c openxr_states.c openxr_front.c)
    test_layer(vulkan_faults dep::vulkan vulkan_layer.c)
    test_layer(preload_faults dep::glfw preload.c)
    target_compile_definitions(preload_faults PRIVATE FAULTS_STORAGE=_Thread_local)
    target_include_directories(preload_faults PRIVATE
        $<TARGET_PROPERTY:dep::openal,INTERFACE_INCLUDE_DIRECTORIES>)
    test_layer(plain_pictures dep::stb plain_pictures.c)
    file(COPY openxr.d vulkan.d openxr_front.json DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
endif()
