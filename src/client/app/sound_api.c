#include "client/app/sound_api.h"

#include <lauxlib.h>

enum { MOST_SCRIPT_VOICES = 256 };

static const float longest_fade = 60.0f;
static const float longest_range = 10000.0f;

typedef struct script_voice {
    mst_playing playing;
    char *name;
    mst_voice_controls controls;
    bool is_placed, loops;
    mst_entity entity; // that it follows, if any
} script_voice;

struct mst_sound_api {
    const mst_shell *shell;
    mst_interface *interface;
    mst_jukebox *jukebox;
    const mst_stage *stage;
    MST_ARRAY(script_voice) voices;
};

static float get_number(lua_State *lua, int table, const char *key, float low, float high, float usual) {
    float value = lua_getfield(lua, table, key) == LUA_TNIL ? usual : (float)lua_tonumber(lua, -1);
    if (!lua_isnil(lua, -1) && !(lua_isnumber(lua, -1) && value >= low && value <= high)) {
        luaL_error(lua, "%s should be a number from %f to %f", key, (double)low, (double)high);
    }
    lua_pop(lua, 1);
    return value;
}

static mst_effect_list check_effects(lua_State *lua, int index) {
    mst_effect_list list = {0};
    if (!lua_isnil(lua, index) && !lua_istable(lua, index)) {
        luaL_error(lua, "effects should be a list, such as {\"echo:delay=0.3\"}");
    }
    for (int i = 1; lua_istable(lua, index) && i <= (int)lua_rawlen(lua, index); i++) {
        mst_error error;
        if (!mst_effect_list_add(&list, lua_rawgeti(lua, index, i) == LUA_TSTRING ? lua_tostring(lua, -1) : "",
                                 &error)) {
            luaL_error(lua, "effects[%d]: %s", i, error.message);
        }
        lua_pop(lua, 1);
    }
    return list;
}

// What the table leaves out stays as it is.
static void read_controls(lua_State *lua, int table, const mst_sound_api *self, script_voice *voice) {
    const float far = MST_MAX_COORDINATE;
    mst_vec3 *position = &voice->controls.position;
    voice->controls.volume = get_number(lua, table, "volume", 0.0f, 1.0f, voice->controls.volume);
    if (lua_getfield(lua, table, "entity") != LUA_TNIL) {
        voice->entity = (mst_entity)luaL_checkinteger(lua, -1);
        voice->is_placed = true;
    }
    if (lua_getfield(lua, table, "x") != LUA_TNIL) {
        position->x = get_number(lua, table, "x", -far, far, 0.0f);
        position->z = get_number(lua, table, "z", -far, far, 0.0f);
        const mst_map *terrain = self->stage && self->stage->view ? self->stage->view->terrain : NULL;
        position->y = get_number(lua, table, "y", -far, far,
                                 terrain ? mst_map_height_at(terrain, mst_vec3_on_ground(*position)) : 0.0f);
        voice->entity = 0;
        voice->is_placed = true;
    }
    lua_pop(lua, 2);
}

// False if it has lost its place in the world.
static bool locate(const mst_sound_api *self, script_voice *voice) {
    const mst_view_entity *entity = self->stage ? mst_view_find(&self->stage->entities, voice->entity) : NULL;
    if (entity) {
        voice->controls.position = entity->transform.position;
    }
    return !voice->is_placed || (self->stage && (entity || !voice->entity));
}

static int play(lua_State *lua) {
    mst_sound_api *self = mst_interface_context(lua);
    const char *name = luaL_checkstring(lua, 1);
    mst_interface_check_options(
        lua, 2, (const char *const[]){"volume", "entity", "x", "y", "z", "effects", "pitch", "range", "loop", NULL});
    script_voice voice = {.controls.volume = 1.0f};
    read_controls(lua, 2, self, &voice);
    mst_sound_request request = {.pitch = get_number(lua, 2, "pitch", MST_LEAST_PITCH, MST_GREATEST_PITCH, 1.0f)};
    request.range = voice.is_placed ? get_number(lua, 2, "range", 0.0f, longest_range, -1.0f) : 0.0f;
    lua_getfield(lua, 2, "effects");
    request.effects = check_effects(lua, lua_gettop(lua));
    int entry = mst_jukebox_find(self->jukebox, name);
    if (entry >= 0 && self->voices.count < MOST_SCRIPT_VOICES && locate(self, &voice)) {
        bool loops = mst_jukebox_catalog(self->jukebox)->entries.items[entry].voice.loops;
        request.loops = lua_getfield(lua, 2, "loop") == LUA_TNIL ? loops : lua_toboolean(lua, -1);
        request.controls = voice.controls;
        voice.loops = request.loops;
        voice.playing = mst_jukebox_play(self->jukebox, entry, &request);
        voice.name = mst_duplicate_text(name);
        mst_array_push(&self->voices, voice);
    }
    lua_pushinteger(lua, (lua_Integer)voice.playing.voice);
    return 1;
}

// NULL for one that has ended.
static script_voice *find_voice(lua_State *lua) {
    mst_sound_api *self = mst_interface_context(lua);
    mst_voice handle = (mst_voice)luaL_checkinteger(lua, 1);
    for (int i = 0; i < self->voices.count; i++) {
        if (self->voices.items[i].playing.voice == handle) {
            return &self->voices.items[i];
        }
    }
    return NULL;
}

static int set(lua_State *lua) {
    mst_sound_api *self = mst_interface_context(lua);
    script_voice *voice = find_voice(lua);
    script_voice changed = voice ? *voice : (script_voice){0};
    mst_interface_check_options(lua, 2, (const char *const[]){"volume", "entity", "x", "y", "z", "effects", NULL});
    bool has_effects = lua_getfield(lua, 2, "effects") != LUA_TNIL;
    mst_effect_list effects = check_effects(lua, lua_gettop(lua));
    read_controls(lua, 2, self, &changed);
    voice = find_voice(lua); // the table's metamethods may have played more, and so moved it
    if (voice) {
        *voice = changed;
    }
    if (voice && has_effects) {
        mst_jukebox_retune(self->jukebox, &voice->playing, mst_jukebox_find(self->jukebox, voice->name), &effects);
    }
    return 0;
}

static int stop(lua_State *lua) {
    mst_sound_api *self = mst_interface_context(lua);
    script_voice *voice = find_voice(lua);
    float fade = lua_isnoneornil(lua, 2) ? -1.0f : mst_clampf(mst_interface_check_number(lua, 2), 0.0f, longest_fade);
    if (voice) {
        mst_playing playing = voice->playing; // the handle goes on telling its state
        mst_jukebox_stop(self->jukebox, &playing, fade);
    }
    return 0;
}

static int state(lua_State *lua) {
    static const char *const names[] = {"ended", "loading", "playing", "virtual", "stopping"};
    const mst_sound_api *self = mst_interface_context(lua);
    const script_voice *voice = find_voice(lua);
    lua_pushstring(lua, names[voice ? mst_jukebox_state(self->jukebox, &voice->playing) : MST_VOICE_ENDED]);
    return 1;
}

static int music(lua_State *lua) {
    const mst_sound_api *self = mst_interface_context(lua);
    const char *name = luaL_optstring(lua, 1, NULL);
    mst_jukebox_play_music(self->jukebox, name ? mst_jukebox_find(self->jukebox, name) : -1);
    return 0;
}

static int exists(lua_State *lua) {
    const mst_sound_api *self = mst_interface_context(lua);
    lua_pushboolean(lua, mst_sound_catalog_find(mst_jukebox_catalog(self->jukebox), luaL_checkstring(lua, 1)) != NULL);
    return 1;
}

static const luaL_Reg functions[] = {
    {"play", play}, {"set", set}, {"stop", stop}, {"state", state}, {"music", music}, {"exists", exists}, {NULL, NULL},
};

mst_sound_api *mst_sound_api_create(const mst_shell *shell, mst_interface *interface, const mst_game *game,
                                    mst_recording *recording) {
    mst_sound_api *self = MST_NEW(mst_sound_api);
    self->shell = shell;
    self->interface = interface;
    self->jukebox = mst_jukebox_create(&(mst_jukebox_def){game->folder.text, shell->settings.volumes, recording,
                                                          shell->is_fixed_step, shell->def.log,
                                                          mst_game_edited(game, MST_CATALOG_FILE)});
    mst_interface_add_table(interface, "sound", functions, self);
    return self;
}

mst_jukebox *mst_sound_api_jukebox(const mst_sound_api *api) {
    return api->jukebox;
}

void mst_sound_api_stop_loops(mst_sound_api *api) {
    for (int i = 0; i < api->voices.count; i++) {
        if (api->voices.items[i].loops) {
            mst_jukebox_stop(api->jukebox, &api->voices.items[i].playing, -1.0f);
        }
    }
}

void mst_sound_api_destroy(mst_sound_api *api) {
    if (!api) {
        return;
    }
    mst_interface_remove_tables(api->interface, api);
    mst_jukebox_destroy(api->jukebox);
    for (int i = 0; i < api->voices.count; i++) {
        mst_free(api->voices.items[i].name);
    }
    mst_array_free(&api->voices);
    mst_free(api);
}

void mst_sound_api_update(mst_sound_api *api, const mst_stage *stage, const mst_soundscape *soundscape, float elapsed) {
    api->stage = stage;
    for (int i = api->voices.count - 1; i >= 0; i--) {
        script_voice *voice = &api->voices.items[i];
        if (!locate(api, voice) && voice->loops) {
            mst_jukebox_stop(api->jukebox, &voice->playing, -1.0f);
        }
        if (voice->is_placed && soundscape) {
            voice->controls.occlusion = mst_soundscape_occlusion(soundscape, voice->controls.position, voice->entity);
        }
        mst_jukebox_control(api->jukebox, &voice->playing, &voice->controls);
        if (mst_jukebox_state(api->jukebox, &voice->playing) == MST_VOICE_ENDED) {
            mst_free(voice->name);
            mst_array_remove_swap(&api->voices, i);
        }
    }
    mst_jukebox_set_volumes(api->jukebox, &api->shell->settings.volumes);
    mst_jukebox_update(api->jukebox, elapsed);
}
