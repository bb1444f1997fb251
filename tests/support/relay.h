// A UDP relay on loopback that makes a network as bad as is asked, and counts what crosses it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct relay relay;

typedef struct relay_def {
    int target_port;
    double delay;  // seconds, each way
    double jitter; // up to this much more, which reorders packets too
    double loss;   // of packets, each way
    uint64_t seed;
} relay_def;

// Bytes include the IPv4 and UDP headers. Those that were lost count too.
typedef struct relay_counts {
    int64_t bytes_up, bytes_down; // to and from the target
    int packets, lost, reordered;
} relay_counts;

// NULL if there is no socket to be had.
relay *relay_create(const relay_def *def);
void relay_destroy(relay *self);
int relay_port(const relay *self);

// Takes the delay, the jitter and the loss.
void relay_set_conditions(relay *self, const relay_def *def);

// Passes on what is due. It never waits.
void relay_pump(relay *self);
relay_counts relay_count(const relay *self);
