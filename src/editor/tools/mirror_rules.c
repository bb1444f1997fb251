#include "editor/tools/mirror_rules.h"

#include "world/match/match.h"
#include "world/scene/acoustics.h"
#include "world/sim/players.h"

#include <string.h>

void mst_mirror_create_sim(mst_mirror *mirror) {
    mirror->blank_level = mst_level_create(NULL);
    mirror->sim =
        mst_sim_create(&(mst_sim_def){.game = mst_document_game(mirror->document), .level = mirror->blank_level});
    mst_match_install_systems(mirror->sim, (mst_extension){0}, &(mst_problems){.log = mirror->log});
    mirror->transforms = mirror->sim->transforms;
    mirror->appearances = mst_ecs_register(mirror->sim->ecs, &mst_appearance_schema);
    mirror->labels = mst_ecs_register(mirror->sim->ecs, &mst_label_schema);
    mirror->groups = mst_ecs_register(mirror->sim->ecs, &mst_group_schema);
    mirror->emitters = mst_ecs_register(mirror->sim->ecs, &mst_emitter_schema);
    mirror->starts = mst_ecs_register(mirror->sim->ecs, &mst_start_schema);
    mirror->regions = mst_ecs_register(mirror->sim->ecs, &mst_region_schema);
    mirror->paths = mst_ecs_register(mirror->sim->ecs, &mst_waypoints_schema);
    mirror->sounds = mst_ecs_register(mirror->sim->ecs, &mst_sound_source_schema);
    mirror->listeners = mst_ecs_register(mirror->sim->ecs, &mst_sound_listener_schema);
    mirror->occluders = mst_ecs_register(mirror->sim->ecs, &mst_occluder_schema);
}

void mst_mirror_read_types(mst_mirror *mirror, mst_log log) {
    mst_sim *sim = mirror->sim;
    MST_ARRAY(mst_json) files = {0};
    mst_symbol_list *names = mst_sim_vocabulary(sim, "type");
    names->count = 0;
    for (int file = MST_DOCUMENT_TYPES; file < mst_document_file_count(mirror->document); file++) {
        mst_json json = mst_json_root(mst_document_get(mirror->document, file, NULL),
                                      mst_document_file_path(mirror->document, file));
        mst_presets_list_names(&json, &sim->ecs->symbols, names);
        mst_array_push(&files, json);
    }
    // With no vocabularies, a name that is missing stays as it is written.
    mst_problems problems = {.log = log};
    mst_record_reader reader = {.symbols = &sim->ecs->symbols, .log = log, .problems = &problems};
    mst_presets_read(&sim->types, sim->ecs, &reader, files.items, files.count);
    mst_array_free(&files);
}

void mst_mirror_read_players(mst_mirror *mirror, mst_log log) {
    mst_sim *sim = mirror->sim;
    mst_game game = *mst_document_game(mirror->document);
    game.root.value = mst_document_get(mirror->document, MST_DOCUMENT_GAME, NULL);
    mst_level level = *mirror->blank_level;
    level.root.value = mst_document_get(mirror->document, MST_DOCUMENT_LEVEL, NULL);
    sim->game = &game;
    sim->level = &level;
    mst_ecs_clear(sim->ecs);
    memset(sim->players, 0, sizeof sim->players);
    mst_players_create(sim, &(mst_problems){.log = log});
    sim->game = mst_document_game(mirror->document);
    sim->level = mirror->blank_level;

    bool recoloured = false;
    for (int number = 0; number <= MST_MAX_PLAYERS; number++) {
        const mst_player *player = mst_player_get(sim, number);
        mst_vec3 colour = player ? player->colour : mst_player_usual_colour(number);
        recoloured = recoloured || mst_vec3_distance(colour, mirror->colours[number]) > 0.0f;
        mirror->colours[number] = colour;
        mirror->player_names[number] = player ? mst_symbol_text(player->name) : NULL;
    }
    for (int i = 0; recoloured && i < MST_TILES; i++) {
        mirror->tiles[i].revision = mirror->revision;
    }
}

bool mst_presets_alike(const mst_preset *first, const mst_preset *second) {
    bool alike = first->parts.count == second->parts.count;
    for (int i = 0; alike && i < first->parts.count; i++) {
        mst_part part = first->parts.items[i];
        const void *other = mst_preset_get(second, part.pool);
        alike = other != NULL;
        for (int field = 0; alike && field < part.pool->schema->field_count; field++) {
            alike = mst_field_equal(&part.pool->schema->fields[field], part.record, other);
        }
    }
    return alike;
}
