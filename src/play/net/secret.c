#include "play/net/secret.h"

#include <sodium.h>
#include <string.h>

bool mst_secrets_prepare(mst_error *error) {
    return sodium_init() >= 0 || mst_fail(error, "the system gives no random numbers");
}

mst_secret mst_secret_random(void) {
    mst_secret secret;
    randombytes_buf(secret.bytes, sizeof secret.bytes);
    return secret;
}

mst_secret mst_secret_of_password(const char *password) {
    const char *text = password ? password : "";
    mst_secret secret;
    crypto_generichash(secret.bytes, sizeof secret.bytes, (const uint8_t *)text, strlen(text), NULL, 0);
    return secret;
}

mst_secret mst_secret_prove(const mst_secret *secret, const mst_secret *challenge) {
    mst_secret proof;
    crypto_generichash(proof.bytes, sizeof proof.bytes, challenge->bytes, sizeof challenge->bytes, secret->bytes,
                       sizeof secret->bytes);
    return proof;
}

bool mst_secret_equal(const mst_secret *a, const mst_secret *b) {
    return sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

mst_secret_text mst_secret_to_text(const mst_secret *secret) {
    mst_secret_text written;
    sodium_bin2hex(written.text, sizeof written.text, secret->bytes, sizeof secret->bytes);
    return written;
}

bool mst_secret_from_text(const char *text, mst_secret *secret) {
    size_t size = 0;
    return sodium_hex2bin(secret->bytes, sizeof secret->bytes, text, strlen(text), NULL, &size, NULL) == 0 &&
           size == sizeof secret->bytes;
}
