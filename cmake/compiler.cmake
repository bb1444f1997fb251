set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# A file named *_posix.c or *_windows.c is built only on that kind of system.
if(WIN32)
    set(MUSTER_OTHER_SYSTEM posix)
    add_compile_definitions(SDL_MAIN_HANDLED)
    add_link_options(-Wl,--stack,8388608) # as on Linux, since paths are passed by value
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        add_compile_options(-Wa,-muse-unaligned-vector-move) # gcc does not align the stack for AVX there
    endif()
else()
    set(MUSTER_OTHER_SYSTEM windows)
endif()

add_compile_definitions(_XOPEN_SOURCE=700 $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wno-format-nonliteral -Wvla -Wundef
                    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wno-format-truncation) # messages and labels are cut to their buffers on purpose
endif()
if(MUSTER_WERROR)
    add_compile_options(-Werror)
endif()

# A fused multiply-add rounds once instead of twice, which would make a match depend on the CPU.
add_compile_options(-ffp-contract=off -fno-math-errno)

if(MUSTER_SANITIZE)
    add_compile_options(-fsanitize=${MUSTER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${MUSTER_SANITIZE})
endif()

if(MUSTER_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# The build type for sanitizers: assertions stay on, and it is quick both to compile and to run.
set(CMAKE_C_FLAGS_CHECKED "-O1 -g1")
set(CMAKE_CXX_FLAGS_CHECKED "-O1 -g1")
