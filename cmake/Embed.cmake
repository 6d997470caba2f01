# arclab_embed(TARGET TABLE ROOT FILE...) compiles files into TARGET as `const Asset TABLE[]`
# (see core/asset.h), each named by its path below ROOT. The build runs this same file as a script
# to write the C.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(arclab_embed target table root)
        set(output ${CMAKE_CURRENT_BINARY_DIR}/${table}.c)
        add_custom_command(OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DTABLE=${table} -DROOT=${root}
                    "-DFILES=${ARGN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            COMMENT "Embedding ${table}" VERBATIM)
        target_sources(${target} PRIVATE ${output})
    endfunction()
    return()
endif()

set(arrays "")
set(rows "")
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name ${ROOT} ${path})
    string(MAKE_C_IDENTIFIER "file_${name}" array)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static _Alignas(4) const unsigned char ${array}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", ${array}, sizeof ${array} - 1},\n")
endforeach()
file(WRITE ${OUTPUT}
    "#include \"core/asset.h\"\n${arrays}const Asset ${TABLE}[] = {\n${rows}    {0},\n};\n")
