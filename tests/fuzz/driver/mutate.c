#include "fuzz/driver/mutate.h"

#include "core/base/memory.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { LONGEST_RUN = 64 };

static const int32_t telling_integers[] = {0,   1,    2,     -1,      7,          16,      17,      127,
                                           255, 1000, 65535, 1000001, 1000000000, INT_MAX, INT_MIN, INT_MAX - 1};
static const float telling_floats[] = {-1.0f, 1e-30f, 0.01f, 0.5f, 1.0f, 64.0f, 9999.0f, 1e6f, -1e6f, 3e38f, -3e38f};

static void overwrite(mst_bytes *input, size_t at, const void *value, size_t size) {
    memmove(input->data + at, value, size < input->size - at ? size : input->size - at);
}

static void change_length(mst_bytes *input, size_t at, size_t length, mst_random *random) {
    switch (mst_random_below(random, 3)) {
    case 0:
        input->size = at;
        break;
    case 1:
        memmove(input->data + at, input->data + at + length, input->size - at - length);
        input->size -= length;
        break;
    default:
        mst_bytes_extend(input, length);
        memmove(input->data + at + length, input->data + at, input->size - at - length);
    }
}

static bool ends_name(const mst_bytes *input, size_t at) {
    return input->data[at] == 0 && islower(input->data[at - 1]) && islower(input->data[at - 2]);
}

// Records lie in columns, each after its name, a type and a length. Aiming there gives a rare field as many blows as
// a common one, and each lands on a whole value.
static size_t choose_place(const mst_bytes *input, mst_random *random) {
    enum { COLUMN_HEAD = 6, VALUES = 6 };
    size_t place = (size_t)mst_random_below(random, (int)input->size);
    int names = 0;
    for (size_t at = mst_random_below(random, 4) > 0 ? 2 : input->size; at < input->size; at++) {
        if (ends_name(input, at) && mst_random_below(random, ++names) == 0) {
            int value = mst_random_below(random, 1 + mst_random_below(random, VALUES));
            place = mst_random_below(random, 6) == 0 ? at - 1 : at + COLUMN_HEAD + sizeof(int32_t) * (size_t)value;
        }
    }
    return place < input->size ? place : input->size - 1;
}

static void change_once(mst_bytes *input, mst_random *random) {
    size_t at = choose_place(input, random);
    size_t from = (size_t)mst_random_below(random, (int)input->size);
    size_t length = 1 + (size_t)mst_random_below(random, LONGEST_RUN);
    size_t room = input->size - (at > from ? at : from);
    length = length < room ? length : room;
    switch (mst_random_below(random, 16)) {
    case 0:
        change_length(input, at, length, random);
        break;
    case 1:
        overwrite(input, at, input->data + from, length);
        break;
    case 2:
    case 3:
    case 4:
        overwrite(input, at, &telling_integers[mst_random_below(random, MST_COUNT_OF(telling_integers))], 4);
        break;
    case 5:
    case 6:
    case 7:
        overwrite(input, at, &telling_floats[mst_random_below(random, MST_COUNT_OF(telling_floats))], 4);
        break;
    case 8:
    case 9:
    case 10:
        input->data[at] ^= (uint8_t)(1 << mst_random_below(random, CHAR_BIT));
        break;
    case 11:
    case 12:
    case 13:
        input->data[at] += (uint8_t)(mst_random_below(random, 9) - 4);
        break;
    default:
        input->data[at] = (uint8_t)mst_random_next(random);
    }
}

void fuzz_mutate(mst_bytes *input, mst_random *random) {
    for (int left = 1 << mst_random_below(random, 3); left > 0 && input->size > 0; left--) {
        change_once(input, random);
    }
}
