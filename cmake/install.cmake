# What `cmake --install` and CPack put in place: the program, its data, and the two libraries of the C API.
include(CMakePackageConfigHelpers)

# Appends to `modules` the target and all the modules beneath it, and to `packages` the pkg-config packages that they use.
function(muster_gather target)
    if(target MATCHES "^PkgConfig::(.+)$")
        list(APPEND packages ${CMAKE_MATCH_1})
    elseif(target MATCHES "^muster_" AND NOT target IN_LIST modules)
        list(APPEND modules ${target})
        get_target_property(links ${target} LINK_LIBRARIES)
        foreach(link ${links})
            muster_gather(${link})
        endforeach()
    endif()
    set(modules ${modules} PARENT_SCOPE)
    set(packages ${packages} PARENT_SCOPE)
endfunction()

# One static library, libNAME.a, of those targets' modules but for any that an earlier library has; and its NAME.pc.
function(muster_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESCRIPTION;FLAGS;NEEDS" "FROM")
    set(modules ${MUSTER_PACKED_MODULES})
    set(packages "")
    foreach(target ${arg_FROM})
        muster_gather(${target})
    endforeach()
    set(own ${modules})
    list(REMOVE_ITEM own "" ${MUSTER_PACKED_MODULES})
    list(REMOVE_DUPLICATES packages)
    list(TRANSFORM own REPLACE "^(.+)$" "$<TARGET_OBJECTS:\\1>")
    add_library(lib${name} STATIC ${own})
    set_target_properties(lib${name} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C)
    string(JOIN " " requires ${arg_NEEDS} ${packages})
    file(RELATIVE_PATH up /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
    configure_file(packaging/library.pc.in ${name}.pc @ONLY)
    install(TARGETS lib${name})
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    set(MUSTER_PACKED_MODULES ${modules} PARENT_SCOPE)
    set(MUSTER_PACKAGES_OF_${name} ${packages} PARENT_SCOPE)
endfunction()

muster_library(muster FROM muster_api DESCRIPTION "Real-time-strategy matches, with no window" FLAGS "-pthread -lm")
install(FILES include/muster/muster.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/muster)
if(NOT MUSTER_HEADLESS)
    muster_library(muster-client FROM muster_embed muster_gfx_${MUSTER_GFX} NEEDS muster
                   DESCRIPTION "Real-time-strategy games in a window" FLAGS "-lmeshoptimizer -lstdc++")
    install(FILES include/muster/client.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/muster)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Muster)
configure_package_config_file(packaging/MusterConfig.cmake.in MusterConfig.cmake INSTALL_DESTINATION ${package_folder}
                              PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_DATADIR)
write_basic_package_version_file(MusterConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/MusterConfig.cmake ${PROJECT_BINARY_DIR}/MusterConfigVersion.cmake
        DESTINATION ${package_folder})

set(data ${CMAKE_INSTALL_DATADIR}/muster)
install(TARGETS muster)
install(DIRECTORY data examples games shaders DESTINATION ${data} PATTERN "*.bak" EXCLUDE)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES LICENSE DESTINATION ${data})
install(FILES packaging/muster.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME muster)
if(NOT MUSTER_HEADLESS)
    # The fonts are links to the system's.
    install(DIRECTORY ${MUSTER_DATA_FOLDER}/fonts DESTINATION ${data})
    install(FILES packaging/muster.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES packaging/muster.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT muster.6 DEPENDS muster cmake/manual.cmake packaging/muster.6.in
                       COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:muster> -DVERSION=${PROJECT_VERSION}
                               -P ${PROJECT_SOURCE_DIR}/cmake/manual.cmake)
    add_custom_target(manual ALL DEPENDS muster.6)
    install(FILES ${PROJECT_BINARY_DIR}/muster.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
endif()

# All that an installation needs, without the tests and benchmarks.
add_custom_target(installable)
add_dependencies(installable muster libmuster)
foreach(target libmuster-client manual)
    if(TARGET ${target})
        add_dependencies(installable ${target})
    endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Muster contributors")
set(CPACK_PACKAGE_DESCRIPTION "Plays and edits real-time-strategy games that are written in JSON and Lua.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(MUSTER_HEADLESS)
    set(CPACK_PACKAGE_NAME muster-headless)
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS muster)
else()
    # What the program opens while it runs, and so does not link.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, libegl1, libegl-mesa0, libgl1, libgl1-mesa-dri")
endif()

# What a program that uses the libraries is built with.
file(STRINGS tools/packages lines REGEX "^(headless|build): ")
string(REGEX MATCHALL "[a-z0-9.+-]+-dev" suggested "${lines}")
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS ${suggested})
include(CPack)
