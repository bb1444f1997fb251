add_library(muster_test_support STATIC support/mangle.c support/program.c support/relay.c support/scratch.c)
target_include_directories(muster_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(muster_test_support PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>")
target_compile_definitions(muster_test_support PUBLIC MUSTER_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
muster_link(muster_test_support USES base PACKAGES cmocka)

add_executable(test_os os/main.c)
muster_link(test_os USES base)
add_test(NAME os COMMAND test_os . "prés verts")

add_subdirectory(fuzz)
if(MUSTER_HEADLESS)
    return()
endif()

# Tests of the built program, as a user runs it.
muster_tests(cli ${CMAKE_CURRENT_SOURCE_DIR}/cli USES audio image)
add_dependencies(test_cli muster parts)

# Of `new`, `annotate`, `pack` and the tutorial. They are in Python for its validator of JSON Schemas.
foreach(suite new pack schemas tutorial)
    add_test(NAME authoring.${suite} COMMAND python3 -B -m unittest test_${suite}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/authoring)
    set_tests_properties(authoring.${suite} PROPERTIES TIMEOUT 600 ENVIRONMENT MUSTER_PROGRAM=$<TARGET_FILE:muster>)
endforeach()

# For tests that draw.
add_library(muster_test_offscreen STATIC support/offscreen.c)
muster_link(muster_test_offscreen USES test_support gfx platform)

# A program cannot link a sanitized library without the sanitizer.
if(NOT MUSTER_SANITIZE)
    add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_BINARY_DIR})
endif()

# That test builds these as a project of their own. This holds them to the project's warnings and linters.
add_library(native_examples OBJECT ../examples/native/duel.c ../examples/native/tithe.cpp)
target_include_directories(native_examples PRIVATE ${PROJECT_SOURCE_DIR}/include)
