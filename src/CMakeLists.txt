# The layers, lowest first. Each folder's CMakeLists.txt names what it may use.
foreach(layer core math mesh frame physics discharge scenes player render audio display app)
    add_subdirectory(${layer})
endforeach()

add_executable(arclab main.c)
target_link_libraries(arclab PRIVATE app)
set_target_properties(arclab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
