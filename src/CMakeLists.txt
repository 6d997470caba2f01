# The layers, lowest first. Each folder's CMakeLists.txt names what it may use.
foreach(layer core math mesh physics discharge frame scenes player render audio display app)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt)
        add_subdirectory(${layer})
    endif()
endforeach()
file(GLOB layer_lists CONFIGURE_DEPENDS */CMakeLists.txt main.c)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
    add_executable(arclab main.c)
    target_link_libraries(arclab PRIVATE app)
    set_target_properties(arclab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
