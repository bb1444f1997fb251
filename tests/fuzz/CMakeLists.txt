file(GLOB targets CONFIGURE_DEPENDS *.c)

add_library(muster_fuzz_targets STATIC ${targets} driver/stored.c driver/support.c)
target_include_directories(muster_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(muster_fuzz_targets PUBLIC MUSTER_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
muster_link(muster_fuzz_targets USES runner LINKS $<TARGET_NAME_IF_EXISTS:muster_net>)

add_executable(test_fuzz driver/seeded.c driver/mutate.c)
set_target_properties(test_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
muster_registry(test_fuzz ${targets})
muster_link(test_fuzz USES fuzz_targets)

# So that every build compiles it, and the linter knows how.
add_library(muster_fuzz_entry OBJECT driver/libfuzzer.c)
target_compile_definitions(muster_fuzz_entry PRIVATE FUZZ_TARGET=fuzz_save)
muster_link(muster_fuzz_entry USES fuzz_targets)

foreach(target ${targets})
    cmake_path(GET target STEM name)
    add_test(NAME fuzz.${name} COMMAND test_fuzz ${name})
    set_tests_properties(fuzz.${name} PROPERTIES TIMEOUT 600)
    if(MUSTER_FUZZ)
        add_executable(fuzz_${name} driver/libfuzzer.c)
        set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
        target_compile_definitions(fuzz_${name} PRIVATE FUZZ_TARGET=fuzz_${name})
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        muster_link(fuzz_${name} USES fuzz_targets)
    endif()
endforeach()
