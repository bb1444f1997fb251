// The nav's life, its record of changes, and the classes with the graphs that they share.
#include "world/nav/graph.h"
#include "world/nav/obstacles.h"

typedef struct class_entry {
    mst_nav_class view;
    mst_class_rules rules;
} class_entry;

struct mst_nav {
    mst_grid grid;
    mst_obstacles obstacles;
    mst_workers *workers;
    MST_ARRAY(class_entry *) classes;
    MST_ARRAY(mst_nav_graph *) graphs;
    mst_cell_rects unrepaired;
    mst_cell_rects changes;
};

mst_nav *mst_nav_create(const mst_nav_def *def) {
    mst_nav *nav = MST_NEW(mst_nav);
    nav->grid =
        (mst_grid){MST_NEW_ARRAY(mst_grid_cell, def->width * def->height), def->width, def->height, def->cell_size};
    nav->workers = def->workers;
    mst_obstacles_init(&nav->obstacles, &nav->grid);
    return nav;
}

void mst_nav_destroy(mst_nav *nav) {
    if (!nav) {
        return;
    }
    for (int i = 0; i < nav->classes.count; i++) {
        mst_free(nav->classes.items[i]);
    }
    for (int i = 0; i < nav->graphs.count; i++) {
        mst_graph_destroy(nav->graphs.items[i]);
    }
    mst_array_free(&nav->classes);
    mst_array_free(&nav->graphs);
    mst_array_free(&nav->unrepaired);
    mst_array_free(&nav->changes);
    mst_obstacles_free(&nav->obstacles);
    mst_free(nav->grid.cells);
    mst_free(nav);
}

static void note_change(mst_nav *nav, mst_cell_rect rect) {
    mst_array_push(&nav->unrepaired, rect);
    mst_array_push(&nav->changes, rect);
}

void mst_nav_set_terrain(mst_nav *nav, mst_cell_rect rect, const mst_nav_terrain *cells) {
    if (mst_cell_rect_is_empty(rect)) {
        return;
    }
    for (int z = rect.z0; z < rect.z1; z++) {
        for (int x = rect.x0; x < rect.x1; x++) {
            const mst_nav_terrain *terrain = cells++;
            mst_grid_cell *cell = &nav->grid.cells[z * nav->grid.width + x];
            cell->height = terrain->height;
            cell->surface = (uint8_t)terrain->surface;
            cell->going = (uint8_t)terrain->going;
            cell->depth = (uint8_t)mst_clampf(terrain->depth * MST_DEPTHS_PER_METRE, 0.0f, UINT8_MAX);
        }
    }
    note_change(nav, rect);
}

void mst_nav_add_obstacle(mst_nav *nav, const mst_obstacle *obstacle) {
    mst_nav_remove_obstacle(nav, obstacle->id);
    note_change(nav, mst_obstacles_add(&nav->obstacles, obstacle));
}

bool mst_nav_remove_obstacle(mst_nav *nav, uint64_t id) {
    mst_cell_rect changed;
    if (!mst_obstacles_remove(&nav->obstacles, id, &changed)) {
        return false;
    }
    note_change(nav, changed);
    return true;
}

void mst_nav_suppose_obstacle(mst_nav *nav, const mst_obstacle *obstacle, void (*ask)(void *context), void *context) {
    int change_count = nav->changes.count;
    mst_nav_add_obstacle(nav, obstacle);
    mst_nav_update(nav);
    ask(context);
    mst_nav_remove_obstacle(nav, obstacle->id);
    mst_nav_update(nav);
    nav->changes.count = change_count;
}

void mst_nav_find_obstacles(const mst_nav *nav, const mst_footprint *footprint, mst_obstacle_ids *ids) {
    mst_obstacles_find(&nav->obstacles, footprint, ids);
}

const mst_cell_rects *mst_nav_changes(const mst_nav *nav) {
    return &nav->changes;
}

void mst_nav_clear_changes(mst_nav *nav) {
    nav->changes.count = 0;
}

void mst_nav_read_cells(const mst_nav *nav, const mst_nav_class_def *def, mst_cell_rect rect, mst_nav_cell *cells) {
    mst_class_rules rules = mst_class_rules_of(def, nav->grid.cell_size);
    for (int z = rect.z0; z < rect.z1; z += MST_SECTOR_SIDE) {
        for (int x = rect.x0; x < rect.x1; x += MST_SECTOR_SIDE) {
            mst_cell_rect sector =
                mst_cell_rect_intersect((mst_cell_rect){x, z, x + MST_SECTOR_SIDE, z + MST_SECTOR_SIDE}, rect);
            mst_class_read_sector(&rules, &nav->grid, sector, cells, nav->grid.width);
        }
    }
}

// Teams that have no gate see the same ground, so they share a graph. A team's first gate is among the unrepaired
// changes, so its own graph is a repaired copy of the one that it shared.
static void attach_graph(mst_nav *nav, class_entry *entry) {
    mst_class_rules rules = entry->rules;
    if (nav->obstacles.gate_counts[rules.pass] == 0) {
        rules.pass = MST_PASS_ALL;
    }
    for (int i = 0; i < nav->graphs.count; i++) {
        if (mst_class_rules_equal(&nav->graphs.items[i]->rules, &rules)) {
            entry->view = nav->graphs.items[i]->view;
            return;
        }
    }
    mst_nav_graph *graph;
    if (entry->view.graph) {
        graph = mst_graph_copy(entry->view.graph, &rules);
        mst_graph_repair(graph, &nav->unrepaired, nav->workers);
    } else {
        graph = mst_graph_create(&rules, &nav->grid, nav->workers);
    }
    mst_array_push(&nav->graphs, graph);
    entry->view = graph->view;
}

void mst_nav_update(mst_nav *nav) {
    if (nav->unrepaired.count == 0) {
        return;
    }
    for (int i = 0; i < nav->graphs.count; i++) {
        mst_graph_repair(nav->graphs.items[i], &nav->unrepaired, nav->workers);
    }
    for (int i = 0; i < nav->classes.count; i++) {
        attach_graph(nav, nav->classes.items[i]);
    }
    nav->unrepaired.count = 0;
}

const mst_nav_class *mst_nav_find_class(mst_nav *nav, const mst_nav_class_def *def) {
    mst_nav_update(nav);
    mst_class_rules rules = mst_class_rules_of(def, nav->grid.cell_size);
    for (int i = 0; i < nav->classes.count; i++) {
        if (mst_class_rules_equal(&nav->classes.items[i]->rules, &rules)) {
            return &nav->classes.items[i]->view;
        }
    }
    class_entry *entry = MST_NEW(class_entry);
    entry->rules = rules;
    attach_graph(nav, entry);
    mst_array_push(&nav->classes, entry);
    return &entry->view;
}
