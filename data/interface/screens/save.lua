-- Saving the match under a name. screens.quick_saves says when it has been written.
local Shelf = require "screens.shelf"
local theme = require "theme"
local ui = require "ui"

local screen = {least_size = Shelf.least_size}

function screen:open()
    local seconds = math.floor(app.status().seconds)
    self.shelf = Shelf.new("save")
    self.shelf.index = nil
    local usual = tr("At {1} min {2} s", seconds // 60, seconds % 60)
    self.usual, self.name = usual, ""
    for number = 2, #self.shelf.items + 1 do
        self.usual = saves.exists("save", self.usual) and usual .. " (" .. number .. ")" or self.usual
    end
end

function screen:save()
    local name = self.name:match("^%s*(.*%S)") or self.usual
    local function save()
        if Shelf.report(tr("It could not be saved"), saves.save(name)) then
            screens.pop()
        end
    end
    if not saves.exists("save", name) then
        return save()
    end
    ui.dialog {title = tr("Replace the old save?"), text = name,
        buttons = {{label = tr("Cancel")}, {label = tr("Replace"), primary = true, action = save}}}
end

function screen:frame()
    local box = ui.window(tr("Save"), 880, 600)
    local footer, row = box:bottom(42, 14), box:top(36, 12)
    if not self.shelf:chosen() then
        local key = keys.of("quick_save")
        local hint = tr("Type a name, or choose a save to replace.") ..
            (key and "\n\n" .. tr("While you play, {1} saves at once.", tr(key)) or "")
        ui.label(box:inset(0):right(280), hint, {wrap = true, colour = theme.dim})
    end
    local activated, clicked = self.shelf:draw(box, tr("Nothing has been saved yet."))
    self.shelf:draw_buttons(footer)
    if clicked then
        self.name = self.shelf:chosen().name
    end
    ui.label(row:left(64), tr("Name"))
    local entered
    self.name, entered = ui.text_field(row, self.name, {limit = 48, focus = "always", placeholder = self.usual})
    if ui.button(footer:right(220), tr("Save"), {primary = true, size = 18}) or entered or activated then
        self:save()
    end
end

return screen
