// Turns a view's entities into animated model instances. An actor remembers what the simulation does not: its clip,
// how far into it it is, what it is fading from, and how far its wheels have turned.
#pragma once

#include "client/stage/library.h"
#include "world/view/view.h"

typedef struct mst_actors mst_actors;

// Borrows the library.
mst_actors *mst_actors_create(mst_library *library);
void mst_actors_destroy(mst_actors *actors);

typedef struct mst_actors_frame {
    const mst_view_entity_array *entities; // interpolated, in order of id
    const mst_view_player *players;        // by owner
    float elapsed;                         // seconds of the match since the last frame; zero while it is paused
} mst_actors_frame;

// What to give to mst_model_layer_add, and to pick from: an instance for each entity, in order, then the dying,
// which have no id. One that has no model, or none yet, has no figure either. It lasts until the next update.
typedef struct mst_cast {
    const mst_model_instance *instances;
    const mst_figure *const *figures;
    int count;
} mst_cast;

// Update the library first.
mst_cast mst_actors_update(mst_actors *actors, const mst_actors_frame *frame);

// For a "died" event, shortly before or after the entity leaves the view. It plays its death clip, and then sinks
// into the ground. Any other entity that leaves the view just vanishes.
void mst_actors_mark_dead(mst_actors *actors, mst_entity entity);

// Plays that activity's clip once, if the model has one. For an entity that is marked dead, it is the death clip.
// The text must outlive the actors.
void mst_actors_cue(mst_actors *actors, mst_entity entity, const char *activity);

// After a leap in time, when the dead may be alive again.
void mst_actors_clear_dead(mst_actors *actors);
