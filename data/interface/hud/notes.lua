-- What the HUD keeps in a save. It is given back only in the seat that it was noted in. The editor has no saves.
local notes = {}

local store = rawget(_G, "saves")

---@param name string
---@param value table plain data
function notes.set(name, value)
    if store then
        store.set_note("muster." .. name, {player = match.status().player, value = value})
    end
end

---@param name string
---@return table?
function notes.get(name)
    local note = store and store.note("muster." .. name)
    local is_ours = type(note) == "table" and note.player == match.status().player
    return is_ours and type(note.value) == "table" and note.value or nil
end

return notes
