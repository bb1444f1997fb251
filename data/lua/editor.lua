---@meta
-- The API of the editor's Console, for the Lua language server. docs/editor.md is the manual.

editor = {}

---@return integer[] ids of all of the map's entities
function editor.entities() end

---@return integer[] ids
function editor.selection() end

---@param ids integer[]
function editor.select(ids) end

---@param id integer
---@return table entity a copy, as level.json has it
function editor.get(id) end

---@param id integer
---@param key string
---@param value any nil removes the key
function editor.set(id, key, value) end

---@param entity table
---@return integer id
function editor.add(entity) end

---Its children stay.
---@param id integer
function editor.remove(id) end
