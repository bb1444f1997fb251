-- The keys that save and load at once, and the word on how any save went. screens.match runs it.
local Shelf = require "screens.shelf"
local theme = require "theme"
local ui = require "ui"

local quick = {name = "Quick save"}

local NOTE_SECONDS = 2.5
local finished, wants_load, note, note_time = 0, false, nil, 0

local function say(text)
    note, note_time = text, screens.time()
end

local function draw_note()
    local left = note_time + NOTE_SECONDS - screens.time()
    if not note or left <= 0 then
        return
    end
    local box = ui.screen():place(draw.measure(note, {size = theme.size, font = theme.font}) + 48, 32, 0.5, 0)
    box.y = 10 -- above any menu
    draw.opacity(math.min(left * 3, 1))
    draw.rectangle(box.x, box.y, box.width, box.height, {colour = theme.panel_low, radius = 16, outline = theme.edge})
    ui.label(box, note, {align = "centre", colour = theme.accent})
    draw.opacity(1)
end

---@param status table from app.status
function quick.frame(status)
    if not status.replay and keys.take("quick_save") then
        Shelf.report(tr("It could not be saved"), saves.save(quick.name))
    end
    wants_load = wants_load or (not status.shared and keys.take("quick_load"))

    local saving = saves.status()
    if saving.finished ~= finished then
        finished = saving.finished
        if saving.error and not saving.autosave then
            Shelf.report(tr("It could not be saved"), false, saving.error)
        elseif not saving.error then
            say(saving.autosave and tr("Autosaved") or tr("Saved"))
        end
    end
    if wants_load and saving.pending == 0 then
        wants_load = false
        if saves.exists("save", quick.name) then
            Shelf.report(tr("It could not be loaded"), saves.open("save", quick.name))
        else
            say(tr("There is no quick save yet"))
        end
    end
    draw_note()
end

return quick
