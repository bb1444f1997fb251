-- Every moment that deserves a sound goes through here; docs/hud.md lists the names.
local sounds = require "sounds"

local cues = {}

---@type fun(name: string, about: string?)[]
cues.listeners = {sounds.play}

---@param name string
---@param about? string the type or the order that it concerns
function cues.emit(name, about)
    for _, listener in ipairs(cues.listeners) do
        listener(name, about)
    end
end

return cues
