// Errors are text for a person: the file, the place in it, the cause and, where there is one, the remedy.
// A function that can fail takes an `mst_error *` last, and returns false or NULL after filling it.
#pragma once

#include <stdbool.h>

#if defined(__MINGW32__) && !defined(__clang__) // there, plain printf means Microsoft's, which lacks %zu
#define MST_PRINTF(format_index) __attribute__((format(gnu_printf, (format_index), (format_index) + 1)))
#else
#define MST_PRINTF(format_index) __attribute__((format(printf, (format_index), (format_index) + 1)))
#endif

typedef struct mst_error {
    char message[1024];
} mst_error;

MST_PRINTF(2) void mst_error_set(mst_error *error, const char *format, ...);

// Puts the caller's context, and ": ", before a callee's message.
MST_PRINTF(2) void mst_error_prefix(mst_error *error, const char *format, ...);

// For `return mst_fail(error, ...)`. A macro, so that the compiler sees that it is always false.
#define mst_fail(error, ...) (mst_error_set((error), __VA_ARGS__), false)
