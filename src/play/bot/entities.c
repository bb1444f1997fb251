// Entities as the bot's team sees or remembers them. Of one that it does not, every member is nil or false, whether
// that is hidden or gone.
#include "play/bot/internal.h"

#include "core/base/sort.h"
#include "world/sim/construction.h"
#include "world/sim/health.h"
#include "world/sim/sources.h"
#include "world/sim/vision.h"

enum { INSTRUCTIONS_PER_FOUND = 4 };

mst_glimpse mst_bot_glimpse(const mst_bot *bot, mst_entity entity) {
    const mst_sim *sim = bot->sim;
    if (mst_entity_is_seen(sim, bot->player, entity)) {
        const mst_identity *identity = mst_entity_identity(sim, entity);
        return (mst_glimpse){entity, identity->type, identity->owner,
                             mst_vec3_on_ground(mst_entity_position(sim, entity)), NULL};
    }
    const mst_memory *memory = mst_vision_memory(sim, bot->player, entity);
    return memory ? (mst_glimpse){entity, memory->type, memory->owner, mst_vec3_on_ground(memory->position), memory}
                  : (mst_glimpse){0};
}

static mst_glimpse check_glimpse(lua_State *lua) {
    return mst_bot_glimpse(mst_bot_thinking(lua), mst_api_check_entity_id(lua, 1, "the entity"));
}

// Zero unless it is the bot's own.
static mst_entity check_own(lua_State *lua) {
    mst_glimpse glimpse = check_glimpse(lua);
    return glimpse.owner == mst_bot_of(lua)->player && !glimpse.memory ? glimpse.entity : 0;
}

static int push_if(lua_State *lua, bool is_known, double number) {
    mst_lua_push_number(lua, number);
    return is_known;
}

static int get_known(lua_State *lua) {
    lua_pushboolean(lua, check_glimpse(lua).entity != 0);
    return 1;
}

static int get_seen(lua_State *lua) {
    mst_glimpse glimpse = check_glimpse(lua);
    lua_pushboolean(lua, glimpse.entity && !glimpse.memory);
    return 1;
}

static int get_type(lua_State *lua) {
    lua_pushstring(lua, check_glimpse(lua).type);
    return 1;
}

static int get_owner(lua_State *lua) {
    mst_glimpse glimpse = check_glimpse(lua);
    return push_if(lua, glimpse.entity, glimpse.owner);
}

static int get_position(lua_State *lua) {
    mst_glimpse glimpse = check_glimpse(lua);
    mst_lua_push_vec2(lua, glimpse.point);
    return glimpse.entity != 0;
}

static int get_health(lua_State *lua) {
    mst_glimpse glimpse = check_glimpse(lua);
    float health = glimpse.memory ? glimpse.memory->health : mst_health_fraction(mst_bot_of(lua)->sim, glimpse.entity);
    return push_if(lua, health >= 0.0f, health);
}

static int get_built(lua_State *lua) {
    mst_glimpse glimpse = check_glimpse(lua);
    const mst_sim *sim = mst_bot_of(lua)->sim;
    return push_if(lua, glimpse.entity,
                   glimpse.memory ? glimpse.memory->built : mst_construction_progress(sim, glimpse.entity));
}

static int get_resource_left(lua_State *lua) {
    mst_glimpse glimpse = check_glimpse(lua);
    const mst_sim *sim = mst_bot_of(lua)->sim;
    return push_if(lua, !glimpse.memory && mst_pool_get(sim->economy->sources, glimpse.entity),
                   mst_source_left(sim, glimpse.entity));
}

static int get_current_order(lua_State *lua) {
    const mst_bot *bot = mst_bot_of(lua);
    mst_entity entity = check_own(lua);
    const mst_order_task *task = mst_orders_of(bot->sim, entity, NULL);
    if (task) {
        mst_api_push_task(lua, bot->player, entity, task);
    }
    return task != NULL;
}

static int get_queue(lua_State *lua) {
    mst_entity entity = check_own(lua);
    mst_api_push_queue(lua, mst_bot_of(lua)->sim, entity);
    return entity != 0;
}

static int is(lua_State *lua) {
    const mst_preset *type = mst_presets_find(&mst_bot_of(lua)->sim->types, check_glimpse(lua).type);
    mst_symbol ancestor = mst_bot_check_type(lua, 2)->name;
    lua_pushboolean(lua, type && mst_preset_is(type, ancestor));
    return 1;
}

const mst_api_member mst_bot_entity_members[] = {
    {"known", .get = get_known},
    {"seen", .get = get_seen},
    {"type", .get = get_type},
    {"owner", .get = get_owner},
    {"position", .get = get_position},
    {"health", .get = get_health},
    {"built", .get = get_built},
    {"resource_left", .get = get_resource_left},
    {"current_order", .get = get_current_order},
    {"queue", .get = get_queue},
    {"is", .call = is},
    {0},
};

typedef struct query {
    uint32_t owners; // a bit for each player
    mst_symbol type;
    const mst_pool *component;
    bool has_centre;
    mst_vec2 centre;
    float radius;

    // Entities of one type tend to lie together.
    mst_symbol last_type;
    bool last_suited;
} query;

static uint32_t check_side(lua_State *lua, int index) {
    enum { OWN, ALLY, ENEMY, NEUTRAL };
    static const char *const sides[] = {"own", "ally", "enemy", "neutral", NULL};
    const mst_bot *bot = mst_bot_of(lua);
    int wanted = mst_api_check_choice(lua, index, "side", sides);
    uint32_t owners = 0;
    for (int player = MST_NEUTRAL; player <= MST_MAX_PLAYERS; player++) {
        int side = mst_players_are_enemies(bot->sim, bot->player, player) ? ENEMY : ALLY;
        side = player == bot->player ? OWN : player == MST_NEUTRAL ? NEUTRAL : side;
        owners |= (uint32_t)(side == wanted) << player;
    }
    return owners;
}

static const mst_pool *check_component(lua_State *lua, int index) {
    const mst_ecs *ecs = mst_bot_of(lua)->sim->ecs;
    mst_suggestion suggestion = {.typed = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : ""};
    const mst_pool *pool = mst_ecs_find_pool(ecs, suggestion.typed);
    if (!pool || !mst_component_is_public(pool)) {
        for (int i = 0; i < ecs->pool_count; i++) {
            if (mst_component_is_public(&ecs->pools[i])) {
                mst_suggestion_offer(&suggestion, ecs->pools[i].schema->name);
            }
        }
        mst_lua_raise(lua, "there is no component \"%s\"%s", suggestion.typed, mst_suggestion_hint(&suggestion).text);
    }
    return pool;
}

static query check_query(lua_State *lua) {
    enum { SIDE, TYPE, HAS, NEAR, RADIUS };
    static const char *const keys[] = {"side", "type", "has", "near", "radius", NULL};
    int first = mst_api_push_options(lua, 1, keys);
    query asked = {.has_centre = !lua_isnil(lua, first + NEAR), .radius = INFINITY};
    asked.owners = lua_isnil(lua, first + SIDE) ? UINT32_MAX : check_side(lua, first + SIDE);
    asked.type = lua_isnil(lua, first + TYPE) ? NULL : mst_bot_check_type(lua, first + TYPE)->name;
    asked.component = lua_isnil(lua, first + HAS) ? NULL : check_component(lua, first + HAS);
    if (asked.has_centre || !lua_isnil(lua, first + RADIUS)) {
        asked.centre = mst_bot_check_place(lua, first + NEAR, "near");
    }
    if (!lua_isnil(lua, first + RADIUS)) {
        asked.radius = mst_api_check_number(lua, first + RADIUS, "radius", 0.0f, MST_MAX_COORDINATE);
    }
    return asked;
}

static bool suits(const mst_sim *sim, query *asked, mst_symbol name, int owner) {
    if (!name || !(asked->owners >> owner & 1)) {
        return false;
    }
    if (name != asked->last_type) {
        const mst_preset *type = mst_presets_find(&sim->types, name);
        asked->last_type = name;
        asked->last_suited = type && (!asked->type || mst_preset_is(type, asked->type)) &&
                             (!asked->component || mst_preset_get(type, asked->component));
    }
    return asked->last_suited;
}

static void add_if_near(mst_bot *bot, const query *asked, mst_entity entity, mst_vec3 position) {
    const float steps_per_metre = 256.0f;
    float distance = asked->has_centre ? mst_vec2_distance(mst_vec3_on_ground(position), asked->centre) : 0.0f;
    if (distance <= asked->radius) {
        mst_array_push(&bot->found, (uint64_t)(distance * steps_per_metre) << 32 | entity);
    }
}

static int find(lua_State *lua) {
    mst_bot *bot = mst_bot_thinking(lua);
    const mst_sim *sim = bot->sim;
    query asked = check_query(lua);
    bot->found.count = 0;
    for (int i = 0; i < sim->identities->count; i++) {
        const mst_identity *identity = mst_pool_at(sim->identities, i);
        mst_entity entity = sim->identities->entities[i];
        if (suits(sim, &asked, identity->type, identity->owner) && mst_entity_is_seen(sim, bot->player, entity)) {
            add_if_near(bot, &asked, entity, mst_entity_position(sim, entity));
        }
    }
    mst_knowledge known;
    int memory_count = mst_vision_knowledge(sim, bot->player, &known) ? known.memories->count : 0;
    for (int i = 0; i < memory_count; i++) {
        const mst_memory *memory = &known.memories->items[i];
        if (suits(sim, &asked, memory->type, memory->owner) && !mst_entity_is_seen(sim, bot->player, memory->entity)) {
            add_if_near(bot, &asked, memory->entity, memory->position);
        }
    }
    mst_lua_charge(lua, MST_BOT_INSTRUCTIONS_PER_SURVEY + (int64_t)bot->found.count * INSTRUCTIONS_PER_FOUND);
    mst_sort_keys(bot->found.items, bot->found.count);
    lua_createtable(lua, bot->found.count, 0);
    for (int i = 0; i < bot->found.count; i++) {
        mst_lua_push_entity(lua, (mst_entity)bot->found.items[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

const mst_api_member mst_bot_query_members[] = {{"find", .call = find}, {0}};
