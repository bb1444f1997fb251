// The lasting tables as bytes: the state of the random numbers, then each table in turn, as keys and values in the
// order of the keys. A value that is a table is its number, which is the next unused one when it is first met.
#include "core/lua/lasting.h"

#include <string.h>

enum { TABLES = 1, NUMBERS, TABLE, KEYS }; // places on the stack

static void write_plain(mst_bytes *bytes, mst_plain plain) {
    mst_write_u8(bytes, (uint8_t)plain.kind);
    mst_write_u64(bytes, plain.bits);
    if (plain.kind == MST_PLAIN_TEXT) {
        mst_write_raw(bytes, plain.text, plain.bits);
    }
}

static double float_of(mst_plain plain) {
    double number;
    memcpy(&number, &plain.bits, sizeof number);
    return number;
}

// Gives the end of a table once the reader has failed.
static mst_plain read_plain(mst_reader *reader) {
    mst_plain plain = {.kind = mst_read_u8(reader)};
    plain.bits = mst_read_u64(reader);
    if (plain.kind == MST_PLAIN_TEXT) {
        reader->failed |= plain.bits > MST_LUA_MAX_TEXT;
        plain.text = (const char *)mst_read_raw(reader, reader->failed ? 0 : plain.bits);
    }
    reader->failed |= plain.kind >= MST_PLAIN_KINDS || (plain.kind == MST_PLAIN_FLOAT && isnan(float_of(plain))) ||
                      (plain.kind == MST_PLAIN_ENTITY && (plain.bits == 0 || plain.bits > INT_MAX));
    return reader->failed ? (mst_plain){0} : plain;
}

// Pops a table, and gives it a number if it has none.
static uint64_t number_table(lua_State *lua, int *count) {
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, NUMBERS) == LUA_TNUMBER) {
        uint64_t number = (uint64_t)lua_tointeger(lua, -1);
        lua_pop(lua, 2);
        return number;
    }
    lua_copy(lua, -2, -1);
    lua_rawseti(lua, TABLES, *count);
    lua_pushinteger(lua, *count);
    lua_rawset(lua, NUMBERS);
    return (uint64_t)(*count)++;
}

static int push_roots(lua_State *lua) {
    int count = 0;
    lua_newtable(lua);
    lua_newtable(lua);
    while (count < MST_LASTING_ROOTS) {
        mst_lua_push_table(lua, (mst_lua_table)count);
        number_table(lua, &count);
    }
    return count;
}

static void write_tables(lua_State *lua, void *bytes) {
    int count = push_roots(lua);
    for (int table = 0; table < count; table++) {
        lua_settop(lua, NUMBERS);
        lua_rawgeti(lua, TABLES, table);
        int key_count = mst_lua_push_keys(lua, TABLE);
        for (int i = 1; i <= key_count; i++) {
            lua_rawgeti(lua, KEYS, i);
            write_plain(bytes, mst_plain_at(lua, -1));
            if (lua_rawget(lua, TABLE) == LUA_TTABLE) {
                write_plain(bytes, (mst_plain){.kind = MST_PLAIN_TABLE, .bits = number_table(lua, &count)});
            } else {
                write_plain(bytes, mst_plain_at(lua, -1));
            }
            lua_settop(lua, KEYS);
        }
        write_plain(bytes, (mst_plain){.kind = MST_PLAIN_END});
    }
}

void mst_lua_write(mst_lua *sandbox, mst_bytes *bytes) {
    mst_write_u64(bytes, sandbox->random.state);
    mst_error stop_reason; // only running out of memory can fail, and the sandbox keeps word of that
    mst_lua_run_uncounted(sandbox, write_tables, bytes, &stop_reason);
}

static void push_plain(lua_State *lua, mst_plain plain) {
    switch (plain.kind) {
    case MST_PLAIN_BOOLEAN:
        lua_pushboolean(lua, plain.bits != 0);
        break;
    case MST_PLAIN_INTEGER:
        lua_pushinteger(lua, (lua_Integer)plain.bits);
        break;
    case MST_PLAIN_FLOAT:
        lua_pushnumber(lua, float_of(plain));
        break;
    case MST_PLAIN_TEXT:
        lua_pushlstring(lua, plain.text, plain.bits);
        break;
    case MST_PLAIN_ENTITY:
        mst_lua_push_entity(lua, (mst_entity)plain.bits);
        break;
    default:
        lua_rawgeti(lua, TABLES, (lua_Integer)plain.bits);
    }
}

// In place, since scripts hold on to `state`.
static void empty_roots(lua_State *lua) {
    for (int root = 0; root < MST_LASTING_ROOTS; root++) {
        mst_lua_push_table(lua, (mst_lua_table)root);
        mst_lua_remove_entries(lua, lua_gettop(lua));
        lua_pop(lua, 1);
    }
}

static void read_entries(lua_State *lua, mst_reader *reader, int *count) {
    for (mst_plain key = read_plain(reader); key.kind != MST_PLAIN_END; key = read_plain(reader)) {
        mst_plain value = read_plain(reader);
        bool is_table = value.kind == MST_PLAIN_TABLE;
        if (key.kind == MST_PLAIN_TABLE || value.kind == MST_PLAIN_END || (is_table && value.bits > (uint64_t)*count)) {
            reader->failed = true;
            return;
        }
        if (is_table && value.bits == (uint64_t)*count) {
            lua_newtable(lua);
            lua_rawseti(lua, TABLES, (*count)++);
        }
        push_plain(lua, key);
        push_plain(lua, value);
        lua_rawset(lua, TABLE);
    }
}

static void read_tables(lua_State *lua, void *argument) {
    mst_reader *reader = argument;
    empty_roots(lua);
    int count = push_roots(lua);
    for (int table = 0; table < count && !reader->failed; table++) {
        lua_rawgeti(lua, TABLES, table);
        read_entries(lua, reader, &count);
        lua_pop(lua, 1);
    }
    if (reader->failed) {
        empty_roots(lua);
        mst_lua_raise(lua, "the scripts' state is damaged");
    }
}

bool mst_lua_read(mst_lua *sandbox, mst_reader *reader, mst_error *error) {
    sandbox->stop_reason.message[0] = '\0'; // whatever stopped it is in the state that goes
    sandbox->refused_size = 0;
    sandbox->random.state = mst_read_u64(reader);
    return mst_lua_run_uncounted(sandbox, read_tables, reader, error);
}

static bool is_same_plain(mst_plain a, mst_plain b) {
    return a.kind == b.kind && a.bits == b.bits && (!a.text || !b.text || memcmp(a.text, b.text, a.bits) == 0);
}

void mst_lua_name_difference(mst_reader first, mst_reader second, mst_error *place) {
    mst_read_u64(&first);
    mst_read_u64(&second);
    mst_error_set(place, "the state of math.random");
    mst_lasting_places places = {0};
    mst_array_resize(&places, MST_LASTING_ROOTS);
    for (int table = 0; table < places.count && !first.failed;) {
        mst_plain key = read_plain(&first);
        mst_plain other_key = read_plain(&second);
        if (key.kind == MST_PLAIN_END && other_key.kind == MST_PLAIN_END) {
            table++;
            continue;
        }
        mst_lasting_place here = {table, key.kind == MST_PLAIN_END ? other_key : key};
        mst_plain value = read_plain(&first);
        if (!is_same_plain(key, other_key) || !is_same_plain(value, read_plain(&second))) {
            mst_error_set(place, "%s", mst_lasting_name(&places, here).text);
            break;
        }
        if (value.kind == MST_PLAIN_TABLE && value.bits == (uint64_t)places.count) {
            mst_array_push(&places, here);
        }
    }
    mst_array_free(&places);
}
