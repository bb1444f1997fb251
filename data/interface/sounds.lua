-- Which sound each cue of the interface makes. A game's catalog may give any of these names a sound of its own.
local sounds = {}

---@type table<string, string>
sounds.of_cue = {
    click = "ui_click", open = "ui_click", hover = "ui_hover", select = "ui_select", order = "ui_order",
    place = "ui_order", attack = "ui_attack", refuse = "ui_refuse", overpopulated = "ui_refuse", alert = "ui_alarm",
    trained = "ui_ready", message = "ui_ready", built = "ui_done", upgraded = "ui_done", researched = "ui_done",
    victory = "ui_victory", defeat = "ui_defeat",
}

---A sound such as "ui_select.knight" is played in place of "ui_select" when the cue is about a knight.
---@param cue string
---@param about? string
function sounds.play(cue, about)
    local name = sounds.of_cue[cue]
    if name and sound then
        sound.play(about and sound.exists(name .. "." .. about) and name .. "." .. about or name)
    end
end

return sounds
