#include "parade.h"

#include "world/sim/ground.h"

parade parade_create(int width, int height, int threads, bool scalar) {
    parade self = {.closest = 1.0f, .workers = mst_workers_create(threads), .ecs = mst_ecs_create()};
    self.map = mst_map_create(&(mst_map_def){.width = width, .height = height, .sea_level = PARADE_SEA_LEVEL});
    mst_map_fill(self.map, MST_LAYER_HEIGHT, mst_map_cells(self.map),
                 mst_map_sample_of_height(self.map, PARADE_LAND_HEIGHT));
    self.nav = mst_ground_create(self.map, self.workers);
    self.movement =
        mst_movement_create(&(mst_movement_def){self.ecs, self.map, self.nav, self.workers, PARADE_TICK, scalar});
    self.transforms = mst_ecs_register(self.ecs, &mst_transform_schema);
    self.movers = mst_ecs_register(self.ecs, &mst_mover_schema);
    return self;
}

void parade_destroy(parade *self) {
    mst_movement_destroy(self->movement);
    mst_ecs_free(self->ecs);
    mst_nav_destroy(self->nav);
    mst_map_destroy(self->map);
    mst_workers_destroy(self->workers);
    mst_array_free(&self->units);
}

void parade_fill(parade *self, mst_layer layer, mst_cell_rect cells, int value) {
    mst_map_fill(self->map, layer, cells, value);
    mst_ground_refresh(self->nav, self->map, cells);
}

void parade_wall(parade *self, int x0, int x1, int z0, int z1) {
    parade_fill(self, MST_LAYER_GROUND, (mst_cell_rect){x0, 0, x1, mst_map_cells(self->map).z1}, MST_GROUND_BLOCKED);
    if (z0 < z1) {
        parade_fill(self, MST_LAYER_GROUND, (mst_cell_rect){x0, z0, x1, z1}, MST_GROUND_OPEN);
    }
}

mst_mover parade_walker(void) {
    mst_mover mover;
    mst_record_init(&mst_mover_schema, &mover);
    return mover;
}

mst_entity parade_add(parade *self, const mst_mover *mover, int team, mst_vec2 point) {
    mst_entity entity = mst_ecs_spawn(self->ecs);
    mst_transform *transform = mst_ecs_add(self->ecs, self->transforms, entity);
    transform->position = (mst_vec3){point.x, 0.0f, point.z};
    transform->rotation.y = 90.0f;
    *(mst_mover *)mst_ecs_add(self->ecs, self->movers, entity) = *mover;
    mst_movement_attach(self->movement, entity, team);
    mst_array_push(&self->units, entity);
    return entity;
}

int parade_add_block(parade *self, const mst_mover *mover, mst_vec2 corner, int columns, int count) {
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        mst_vec2 offset = mst_vec2_scale((mst_vec2){(float)(i % columns), (float)row}, 3.0f * mover->radius);
        parade_add(self, mover, 0, mst_vec2_add(corner, offset));
    }
    return self->units.count - count;
}

void parade_send(parade *self, int first, int count, mst_vec2 goal, mst_formation formation) {
    mst_movement_move(self->movement, &(mst_move_def){self->units.items + first, count, goal, formation});
}

static const mst_mover *mover_of(const parade *self, int unit) {
    return mst_pool_get(self->movers, self->units.items[unit]);
}

static void check_unit(const parade *self, int unit) {
    const mst_mover *mover = mover_of(self, unit);
    const float fastest_on_a_road = 1.5f * 1.151f * mover->speed;
    assert_that(parade_speed(self, unit) <= fastest_on_a_road, "unit %d goes at %g", unit, parade_speed(self, unit));
    mst_vec2 place = parade_place(self, unit);
    for (int way = 0; way < MST_STRAIGHT_WAYS && !(mover->surfaces & MST_SURFACE_AIR); way++) {
        float reach = 0.7f * mover->radius;
        mst_vec2 edge = {place.x + reach * (float)MST_WAY_X[way], place.z + reach * (float)MST_WAY_Z[way]};
        bool is_wet = mst_map_water_depth_at(self->map, edge) > 0.0f;
        assert_that(mst_map_get(self->map, MST_LAYER_GROUND, mst_map_cell_at(self->map, edge)) != MST_GROUND_BLOCKED,
                    "unit %d is in a wall at %g, %g", unit, place.x, place.z);
        assert_that(is_wet || mover->surfaces & MST_SURFACE_LAND, "ship %d is aground at %g, %g", unit, place.x,
                    place.z);
    }
}

static void measure_closest(parade *self) {
    for (int i = 0; i < self->units.count; i++) {
        const mst_mover *mover = mover_of(self, i);
        mst_vec2 place = parade_place(self, i);
        for (int j = 0; j < i; j++) {
            if (mover_of(self, j)->surfaces == mover->surfaces) {
                float touching = mover->radius + mover_of(self, j)->radius;
                self->closest = mst_minf(self->closest, mst_vec2_distance(place, parade_place(self, j)) / touching);
            }
        }
    }
}

void parade_run(parade *self, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        mst_movement_step(self->movement);
        for (int i = 0; i < self->units.count; i++) {
            check_unit(self, i);
        }
        if (self->units.count < PARADE_TICKS_PER_SECOND || tick % PARADE_TICKS_PER_SECOND == 0) {
            measure_closest(self);
        }
    }
}

static bool is_busy(const parade *self) {
    for (int i = 0; i < self->units.count; i++) {
        mst_move_status status = parade_status(self, i);
        if (status == MST_MOVE_WAITING || status == MST_MOVE_MOVING || parade_speed(self, i) > 0.0f) {
            return true;
        }
    }
    return false;
}

// A unit pauses before it goes back to its place, so one quiet look is not enough.
float parade_settle(parade *self, float most) {
    int seconds = 0;
    for (int quiet = 0; quiet < 2; seconds++) {
        assert_that((float)(seconds - quiet) <= most, "units still move after %g s", most);
        parade_run(self, PARADE_TICKS_PER_SECOND);
        quiet = is_busy(self) ? 0 : quiet + 1;
    }
    return (float)(seconds - 1);
}

mst_transform *parade_transform(const parade *self, int unit) {
    return mst_pool_get(self->transforms, self->units.items[unit]);
}

mst_vec2 parade_place(const parade *self, int unit) {
    return mst_vec3_on_ground(parade_transform(self, unit)->position);
}

mst_move_status parade_status(const parade *self, int unit) {
    return mst_movement_status(self->movement, self->units.items[unit]);
}

float parade_speed(const parade *self, int unit) {
    return mst_vec2_length(mst_movement_velocity(self->movement, self->units.items[unit]));
}

float parade_furthest(const parade *self, int first, int count, mst_vec2 point) {
    float furthest = 0.0f;
    for (int i = first; i < first + count; i++) {
        furthest = mst_maxf(furthest, mst_vec2_distance(parade_place(self, i), point));
    }
    return furthest;
}

void parade_write(const parade *self, mst_bytes *bytes) {
    mst_ecs_write(self->ecs, bytes, MST_RECORD_WHOLE);
    mst_movement_write(self->movement, bytes);
}
