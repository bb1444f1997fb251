file(GLOB commands CONFIGURE_DEPENDS commands/*.c)
if(MUSTER_HEADLESS)
    list(FILTER commands INCLUDE REGEX "/(check|diff|host|join|map_[a-z]+|march|path|replay|sim)\\.c$")
    add_compile_definitions(MUSTER_HEADLESS)
endif()
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(muster ${sources} ${commands})
set_target_properties(muster PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(muster PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # Where a packed game has its libraries. The older kind of run path holds for what those libraries need too.
    target_link_options(muster PRIVATE LINKER:--disable-new-dtags)
    set_target_properties(muster PROPERTIES INSTALL_RPATH "$ORIGIN/share/muster/lib" BUILD_WITH_INSTALL_RPATH ON
                                            INSTALL_RPATH_USE_LINK_PATH ON)
endif()
muster_registry(muster ${commands})

# The command line may use any module.
list(TRANSFORM MUSTER_GROUPS REPLACE "^(.+)$" "${PROJECT_SOURCE_DIR}/src/\\1/*/CMakeLists.txt" OUTPUT_VARIABLE patterns)
file(GLOB modules ${patterns})
list(TRANSFORM modules REPLACE "^.*/([^/]+)/CMakeLists.txt$" "\\1")
muster_link(muster USES ${modules} LINKS $<TARGET_NAME_IF_EXISTS:muster_gfx_${MUSTER_GFX}>)
