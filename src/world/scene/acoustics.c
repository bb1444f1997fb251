#include "world/scene/acoustics.h"

static const mst_field source_fields[] = {
    {MST_FIELD(mst_sound_source, name, SYMBOL), .cosmetic = true, .refers_to = "sound"},
    {MST_FIELD(mst_sound_source, volume, FLOAT), .low = 0, .high = 1, .initial = 1, .cosmetic = true},
    {MST_FIELD(mst_sound_source, pitch, FLOAT), .low = 0.25f, .high = 4, .initial = 1, .cosmetic = true},
    {MST_FIELD(mst_sound_source, range, FLOAT), .low = 0, .high = 10000, .cosmetic = true},
    {MST_FIELD(mst_sound_source, loop, BOOL), .initial = true, .cosmetic = true},
    {MST_FIELD(mst_sound_source, muted, BOOL), .cosmetic = true},
    {MST_FIELD(mst_sound_source, effects, LIST), .item = &mst_symbol_schema, .cosmetic = true, .refers_to = "effect"},
};

static const mst_field listener_fields[] = {
    {MST_FIELD(mst_sound_listener, offset, VEC3), .low = -1000, .high = 1000, .cosmetic = true},
};

static const mst_field occluder_fields[] = {
    {MST_FIELD(mst_occluder, size, VEC3), .low = 0, .high = 10000, .cosmetic = true},
    {MST_FIELD(mst_occluder, centre, VEC3), .low = -10000, .high = 10000, .cosmetic = true},
    {MST_FIELD(mst_occluder, mesh, SYMBOL), .cosmetic = true, .refers_to = "model"},
    {MST_FIELD(mst_occluder, strength, FLOAT), .low = 0, .high = 1, .initial = 1, .cosmetic = true},
};

const mst_schema mst_sound_source_schema = {MST_SCHEMA("sound", mst_sound_source, source_fields), .cosmetic = true,
                                            .shorthand = "name"};
const mst_schema mst_sound_listener_schema = {MST_SCHEMA("listener", mst_sound_listener, listener_fields),
                                              .cosmetic = true};
const mst_schema mst_occluder_schema = {MST_SCHEMA("occluder", mst_occluder, occluder_fields), .cosmetic = true};
