# The three kinds of target: a module, its tests and a benchmark. Each takes every source file in its folder.

# Adds each folder that matches `pattern` and has a CMakeLists.txt.
function(muster_add_folders pattern)
    file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${pattern}/CMakeLists.txt)
    foreach(list ${lists})
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# Gives `target` a file "registry.inc" with one line, ENTRY(stem), for each source that follows,
# so that adding a file is all it takes to add a command or a test suite.
function(muster_registry target)
    set(lines "")
    foreach(source ${ARGN})
        cmake_path(GET source STEM stem)
        string(APPEND lines "ENTRY(${stem})\n")
    endforeach()
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_registry)
    file(CONFIGURE OUTPUT ${folder}/registry.inc CONTENT "${lines}")
    target_include_directories(${target} PRIVATE ${folder})
endfunction()

# Links `target` with modules (USES), pkg-config packages (PACKAGES) and anything else (LINKS).
function(muster_link target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PACKAGES;LINKS")
    list(TRANSFORM arg_USES PREPEND muster_)
    foreach(package ${arg_PACKAGES})
        pkg_check_modules(${package} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${package})
        list(APPEND arg_LINKS PkgConfig::${package})
    endforeach()
    target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_LINKS})
endfunction()

# muster_tests(NAME FOLDER <arguments of muster_link>): the program test_NAME. Each FOLDER/test_*.c is one suite.
function(muster_tests name folder)
    file(GLOB suites CONFIGURE_DEPENDS ${folder}/test_*.c)
    if(NOT MUSTER_TESTS OR NOT suites)
        return()
    endif()
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_executable(test_${name} ${sources} ${PROJECT_SOURCE_DIR}/tests/support/main.c)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_compile_options(test_${name} PRIVATE -O1) # quicker to build, and about as quick to run
    muster_registry(test_${name} ${suites})
    muster_link(test_${name} ${ARGN})
    target_link_libraries(test_${name} PUBLIC muster_test_support)
    foreach(suite ${suites})
        cmake_path(GET suite STEM stem)
        string(REGEX REPLACE "^test_" "" short ${stem})
        add_test(NAME ${name}.${short} COMMAND test_${name} ${short})
        set_tests_properties(${name}.${short} PROPERTIES TIMEOUT 600)
    endforeach()
endfunction()

# muster_module(<arguments of muster_link> [TEST_LINKS ...]): src/GROUP/NAME becomes the library muster_NAME,
# and tests/GROUP/NAME its tests.
function(muster_module)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "TEST_LINKS")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    file(RELATIVE_PATH module ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
    file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
    list(FILTER sources EXCLUDE REGEX "_${MUSTER_OTHER_SYSTEM}\\.c$")
    add_library(muster_${name} STATIC ${sources})
    target_include_directories(muster_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    muster_link(muster_${name} ${arg_UNPARSED_ARGUMENTS})
    muster_tests(${name} ${PROJECT_SOURCE_DIR}/tests/${module} USES ${name} LINKS ${arg_TEST_LINKS})
endfunction()

# muster_benchmark(<arguments of muster_link>): bench/NAME becomes the program bench_NAME.
function(muster_benchmark)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    add_executable(bench_${name} ${sources})
    set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
    muster_link(bench_${name} ${ARGN})
    target_link_libraries(bench_${name} PUBLIC muster_bench_support)
endfunction()
