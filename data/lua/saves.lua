---@meta
-- The table `saves` of interface scripts, for the Lua language server. docs/saves.md is the manual.

---@alias StoredKind "save"|"replay"

---@class StoredMatch
---@field name string
---@field date string
---@field size integer in bytes
---@field temporary boolean a replay that will be removed in time, unless it is renamed
---@field error? string why it cannot be read; the rest is then missing
---@field seconds number of the match
---@field setup table as app.start takes it
---@field player integer who stored it, or 0
---@field engine string that stored it
---@field exact boolean whether this engine's simulation is the same

saves = {}

---Newest first.
---@param kind StoredKind
---@return StoredMatch[] items, string folder
function saves.list(kind) end

---@param kind StoredKind
---@param name string
---@return boolean
function saves.exists(kind, name) end

---@param kind StoredKind
---@param name string
---@return boolean removed, string? reason
function saves.remove(kind, name) end

---It never replaces another file.
---@param kind StoredKind
---@param name string
---@param new_name string
---@return boolean renamed, string? reason
function saves.rename(kind, name, new_name) end

---Begins to save the match, over any save of that name. saves.status says how it ends.
---@param name string
---@return boolean begun, string? reason
function saves.save(name) end

---Keeps plain data in each save of this match, outside the match itself. Nil removes the note.
---@param key string
---@param value any
function saves.set_note(key, value) end

---A copy of the note, which may have come from the save that was loaded.
---@param key string
---@return any
function saves.note(key) end

---Leaves any match, and loads the save or shows the replay.
---@param kind StoredKind
---@param name string
---@return boolean begun, string? reason
function saves.open(kind, name) end

---`autosave` and `error` are of the last that finished.
---@return {pending: integer, finished: integer, autosave: boolean, error: string?}
function saves.status() end

---In seconds. Nothing unless a replay is shown.
---@return {first: number, last: number, now: number, ended: boolean, cut: boolean, differs: boolean}?
function saves.timeline() end

---@param seconds number
function saves.seek(seconds) end
