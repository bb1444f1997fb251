// Passwords and rejoin tokens. Neither is sent to prove it: a guest sends a keyed hash of the host's fresh challenge.
#pragma once

#include "core/base/error.h"

#include <stdint.h>

typedef struct mst_secret {
    uint8_t bytes[16];
} mst_secret;

// Call it before the others.
bool mst_secrets_prepare(mst_error *error);

// From the operating system's random source.
mst_secret mst_secret_random(void);

// `password` may be NULL, which is the same as empty.
mst_secret mst_secret_of_password(const char *password);
mst_secret mst_secret_prove(const mst_secret *secret, const mst_secret *challenge);

// Takes as long wherever they differ.
bool mst_secret_equal(const mst_secret *a, const mst_secret *b);

typedef struct mst_secret_text {
    char text[2 * sizeof(mst_secret) + 1];
} mst_secret_text;

mst_secret_text mst_secret_to_text(const mst_secret *secret);
bool mst_secret_from_text(const char *text, mst_secret *secret);
