// Two bots play Skirmish with no window. Halfway, it takes a snapshot, and afterwards it goes back to that.
#include <muster/muster.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { TICKS = 60 * MUSTER_TICKS_PER_SECOND };

static int count_trained(const muster_match *match) {
    int count = 0;
    muster_event event;
    for (int i = 0; muster_read_event(match, i, &event); i++) {
        count += strcmp(event.name, "trained") == 0;
    }
    return count;
}

int main(void) {
    muster_error error;
    muster_match_def def = muster_match_defaults();
    muster_match *match = muster_open(&def, &error);
    if (!match || !muster_set_bot(match, 1, "", &error) || !muster_set_bot(match, 2, "", &error)) {
        fprintf(stderr, "%s\n", error.message);
        muster_close(match);
        return 1;
    }

    void *snapshot = NULL;
    size_t size = 0;
    int trained = 0;
    while (muster_tick(match) < TICKS && muster_step(match)) {
        trained += count_trained(match);
        if (muster_tick(match) == TICKS / 2) {
            snapshot = muster_snapshot(match, &size);
        }
    }
    printf("tick %d: %d trained, hash %016" PRIx64 "\n", muster_tick(match), trained, muster_hash(match));

    bool is_restored = muster_restore(match, snapshot, size, &error);
    printf("back at tick %d, player 1 has %.0f gold\n", muster_tick(match), (double)muster_stock(match, 1, "gold"));
    muster_free(snapshot);
    muster_close(match);
    return is_restored ? 0 : 1;
}
