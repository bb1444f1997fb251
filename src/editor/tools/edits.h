// What can be done to entities. Each is an edit of the document, which names its step and leaves it open.
// Those that take no entity work on the selection.
#pragma once

#include "editor/tools/workspace.h"

// Sets `roots` to the selected entities that no other selected one lies over.
void mst_edit_find_roots(const mst_workspace *workspace, mst_entity_list *roots);

// The same, with each group's members in its place: those whose transforms move the selection.
void mst_edit_find_movers(const mst_workspace *workspace, mst_entity_list *movers);

// Writes where the entity is in the world, under the parent that the document gives it. One that rests on the ground
// is written with "at", and so follows the ground from then on.
void mst_edit_set_world(const mst_mirror *mirror, mst_entity entity, const mst_transform *world);
void mst_edit_set_local(const mst_mirror *mirror, mst_entity entity, const mst_transform *local);

// Writes one field as `record` has it. With no record, it goes back to what the entity's type says.
void mst_edit_set_field(const mst_mirror *mirror, mst_entity entity, const mst_pool *pool, const mst_field *field,
                        const void *record);
void mst_edit_set_points(const mst_mirror *mirror, mst_entity entity, const mst_vec2 *points, int count);
void mst_edit_rename(const mst_mirror *mirror, mst_entity entity, const char *name);

// Takes over `value`; NULL removes the key.
void mst_edit_set_key(mst_workspace *workspace, const char *key, json_t *value, const char *step_name);
void mst_edit_set_model(mst_workspace *workspace, const char *name);
void mst_edit_add_component(mst_workspace *workspace, const mst_pool *pool);
void mst_edit_remove_component(mst_workspace *workspace, const mst_pool *pool);

// Gives each entity that has a model an occluder of that model's box.
void mst_edit_fit_occluders(mst_workspace *workspace);
void mst_edit_drop(mst_workspace *workspace);

// These keep everything where it is in the world. Zero is no parent.
// False, with nothing changed, if the parent is in the selection or the tree would be too deep.
bool mst_edit_reparent(mst_workspace *workspace, mst_entity parent);
mst_entity mst_edit_group(mst_workspace *workspace); // which it then selects
void mst_edit_ungroup(mst_workspace *workspace);

// With all that is under them.
void mst_edit_delete(mst_workspace *workspace);
void mst_edit_select_all(mst_workspace *workspace);

// Writes a transform into an entity's JSON. `base` is its type's, or NULL.
void mst_write_transform(json_t *entity, const mst_transform *local, const mst_transform *base, bool stands);
