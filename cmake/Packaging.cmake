# What `cmake --install` puts where, and the packages that CPack makes of it.

include(GNUInstallDirs)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)

if(WIN32)
    set(CMAKE_INSTALL_DOCDIR .)
    install(TARGETS arclab RUNTIME DESTINATION .)
    if(TARGET OpenAL)
        install(FILES $<TARGET_FILE:OpenAL> DESTINATION .)
    endif()
    install(DIRECTORY ${packaging}/licences DESTINATION .)
    set(CPACK_GENERATOR ZIP)
    set(CPACK_SYSTEM_NAME windows-x86_64)
else()
    set(data ${CMAKE_INSTALL_DATADIR})
    configure_file(${packaging}/arclab.6.in arclab.6 @ONLY)
    install(TARGETS arclab)
    install(FILES ${PROJECT_BINARY_DIR}/arclab.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
    install(FILES assets/arclab.desktop DESTINATION ${data}/applications)
    install(FILES assets/arclab.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
    install(FILES ${packaging}/arclab.bash
        DESTINATION ${data}/bash-completion/completions RENAME arclab)
    if(ARCLAB_STANDALONE)
        install(FILES $<TARGET_FILE:OpenAL> DESTINATION lib/arclab
            RENAME $<TARGET_SONAME_FILE_NAME:OpenAL>)
        install(DIRECTORY ${packaging}/licences DESTINATION ${CMAKE_INSTALL_DOCDIR}
            PATTERN mingw-w64.txt EXCLUDE)
        set(CPACK_GENERATOR TGZ)
    else()
        install(FILES ${packaging}/licences/dejavu.txt ${packaging}/licences/cglm.txt
            DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences)
        set(CPACK_GENERATOR DEB)
    endif()
    set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
endif()
install(FILES README.md LICENSE NOTICES.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_PACKAGE_CONTACT "The Arclab authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Six scenes of electric arcs, lightning, magnets, spinning balls and a space
dogfight, for an OpenXR headset or a desktop window. Shows flashing light.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The Vulkan loader opens a driver at run time, which no scan of the program shows.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, vulkan-validationlayers")
include(CPack)
