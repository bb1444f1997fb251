// The functions of `math` that would call libm, and its random numbers. Lua's own remain where IEEE 754 defines
// the result to the bit: sqrt, floor, ceil, fmod and the like. So it does for frexp and ldexp, which these use.
#include "core/lua/internal.h"

#include <lualib.h>

enum { SERIES_TERMS = 14, LARGEST_REPEATED_EXPONENT = 1024 };

static const double log_of_two = 0.6931471805599453;

static double exponential(double x) {
    const double beyond_any_double = 750.0;
    // The logarithm of two in two parts, the first of which is exact when multiplied by `twos`.
    const double log_high = 0.693145751953125;
    const double log_low = 1.4286068203094173e-6;
    if (!(fabs(x) < beyond_any_double)) {
        return x < 0.0 ? 0.0 : x * HUGE_VAL;
    }
    double twos = floor(x / log_of_two + 0.5);
    double rest = x - twos * log_high - twos * log_low;
    double series = 1.0;
    for (int term = SERIES_TERMS; term > 0; term--) {
        series = 1.0 + series * rest / term;
    }
    return ldexp(series, (int)twos);
}

// Takes out the powers of two, then sums the series of 2 atanh((x - 1) / (x + 1)).
static double logarithm(double x) {
    if (!(x > 0.0 && x < HUGE_VAL)) {
        return x == 0.0 ? -HUGE_VAL : x > 0.0 ? x : NAN;
    }
    int twos;
    double fraction = frexp(x, &twos);
    if (fraction < sqrt(0.5)) {
        fraction *= 2.0;
        twos--;
    }
    double ratio = (fraction - 1.0) / (fraction + 1.0);
    double series = 0.0;
    for (int term = SERIES_TERMS; term >= 0; term--) {
        series = series * ratio * ratio + 1.0 / (2 * term + 1);
    }
    return twos * log_of_two + 2.0 * ratio * series;
}

static double whole_power(double base, int exponent) {
    double product = 1.0;
    for (; exponent > 0; exponent /= 2) {
        product *= exponent % 2 == 1 ? base : 1.0;
        base *= base;
    }
    return product;
}

double mst_lua_power(double base, double exponent) {
    bool is_whole = floor(exponent) == exponent;
    if (is_whole && fabs(exponent) <= LARGEST_REPEATED_EXPONENT) {
        double product = whole_power(base, (int)fabs(exponent));
        return exponent < 0.0 ? 1.0 / product : product;
    }
    if (exponent == 0.5) {
        return sqrt(base);
    }
    double magnitude = is_whole ? fabs(base) : base;
    double power = magnitude == 1.0 ? 1.0 : exponential(exponent * logarithm(magnitude));
    return base < 0.0 && fabs(fmod(exponent, 2.0)) == 1.0 ? -power : power;
}

static int push_result(lua_State *lua, double result) {
    lua_pushnumber(lua, result);
    return 1;
}

static int math_exp(lua_State *lua) {
    return push_result(lua, exponential(luaL_checknumber(lua, 1)));
}

static int math_log(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2)) {
        return push_result(lua, logarithm(x));
    }
    double base = luaL_checknumber(lua, 2);
    double result = logarithm(x) / logarithm(base);
    double nearest = floor(result + 0.5);
    return push_result(lua, mst_lua_power(base, nearest) == x ? nearest : result); // log(1000, 10) is 3
}

// Whole turns are taken off before the angle is rounded to a float.
static float check_angle(lua_State *lua) {
    const double turn = 6.283185307179586;
    return (float)fmod(luaL_checknumber(lua, 1), turn);
}

static int math_sin(lua_State *lua) {
    return push_result(lua, mst_sin(check_angle(lua)));
}

static int math_cos(lua_State *lua) {
    return push_result(lua, mst_cos(check_angle(lua)));
}

static int math_tan(lua_State *lua) {
    return push_result(lua, (double)mst_sin(check_angle(lua)) / mst_cos(check_angle(lua)));
}

static int math_atan(lua_State *lua) {
    double y = luaL_checknumber(lua, 1);
    return push_result(lua, mst_atan2((float)y, (float)luaL_optnumber(lua, 2, 1.0)));
}

static int math_asin(lua_State *lua) {
    double sine = luaL_checknumber(lua, 1);
    return push_result(lua, fabs(sine) <= 1.0 ? mst_atan2((float)sine, (float)sqrt(1.0 - sine * sine)) : NAN);
}

static int math_acos(lua_State *lua) {
    double cosine = luaL_checknumber(lua, 1);
    return push_result(lua, fabs(cosine) <= 1.0 ? mst_atan2((float)sqrt(1.0 - cosine * cosine), (float)cosine) : NAN);
}

static int math_random(lua_State *lua) {
    enum { SPARE_BITS = 11 };
    if (mst_lua_is_loading(lua) && !mst_lua_of(lua)->def.never_settles) {
        mst_lua_raise(lua, "math.random works only in handlers: scripts load afresh when a saved match goes on");
    }
    uint64_t bits = mst_random_next(&mst_lua_of(lua)->random);
    if (lua_gettop(lua) == 0) {
        return push_result(lua, (double)(bits >> SPARE_BITS) * 0x1p-53);
    }
    int last = lua_gettop(lua) > 1 ? 2 : 1;
    lua_Integer low = last == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, last);
    luaL_argcheck(lua, low <= high, last, "interval is empty");
    uint64_t count = (uint64_t)high - (uint64_t)low + 1;
    uint64_t drawn = (uint64_t)low + (count > 0 ? bits % count : bits);
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

void mst_lua_open_math(lua_State *lua) {
    static const char *const exact[] = {"abs", "ceil",       "deg",       "floor",      "fmod", "huge",
                                        "max", "maxinteger", "min",       "mininteger", "modf", "pi",
                                        "rad", "sqrt",       "tointeger", "type",       "ult"};
    static const luaL_Reg functions[] = {
        {"acos", math_acos}, {"asin", math_asin},     {"atan", math_atan}, {"cos", math_cos}, {"exp", math_exp},
        {"log", math_log},   {"random", math_random}, {"sin", math_sin},   {"tan", math_tan}, {NULL, NULL},
    };
    lua_pushcfunction(lua, luaopen_math);
    lua_call(lua, 0, 1);
    luaL_newlib(lua, functions);
    for (int i = 0; i < MST_COUNT_OF(exact); i++) {
        lua_getfield(lua, -2, exact[i]);
        lua_setfield(lua, -2, exact[i]);
    }
    mst_lua_make_strict(lua, -1, "math");
    lua_setglobal(lua, "math");
    lua_pop(lua, 1);
}
