-- Rules scripts run in the sandbox that docs/lua.md describes.
std = "lua54"
max_line_length = 120
read_globals = {"game"}
globals = {"state"}
not_globals = {
    "collectgarbage", "coroutine", "debug", "dofile", "io", "load", "loadfile", "os", "package", "warn",
    "math.randomseed", "string.dump",
}
exclude_files = {"build*/**"}

-- Interface scripts have tables of their own, which docs/interface.md describes.
local interface_tables = {"app", "draw", "input", "keys", "network", "profile", "saves", "screens", "settings",
    "sound", "tr", "camera", "match", "selection", "world"}
files["**/interface/**/*.lua"] = {read_globals = interface_tables, self = false}

-- Annotations declare the API, with empty bodies.
files["data/lua"] = {globals = {"game"}, unused = false}
files["data/lua/sound.lua"] = {globals = interface_tables}
files["data/lua/editor.lua"] = {globals = {"editor"}}
files["data/lua/hud.lua"] = {globals = interface_tables}
files["data/lua/network.lua"] = {globals = interface_tables}
files["data/lua/interface.lua"] = {globals = interface_tables}
files["data/lua/saves.lua"] = {globals = interface_tables}

-- Bots have a table of their own in place of `game`, which docs/bots.md describes.
files["**/bot/*.lua"] = {new_read_globals = {"bot"}}
files["**/bot.lua"] = {new_read_globals = {"bot"}}
files["data/lua/bot.lua"] = {globals = {"bot"}}
