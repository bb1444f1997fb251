-- Choosing a replay to watch, or naming one so that it is kept.
local Shelf = require "screens.shelf"
local theme = require "theme"
local ui = require "ui"

local screen = {least_size = Shelf.least_size}

function screen:open()
    self.shelf = Shelf.new("replay")
end

function screen:naming_row(footer)
    local cancelled = ui.button(footer:left(130, 12), tr("Cancel")) or ui.back()
    local pressed = ui.button(footer:right(130, 12), tr("Keep"), {primary = true, disabled = not self.name:find("%S")})
    local entered
    self.name, entered = ui.text_field(footer, self.name,
        {limit = 48, focus = "always", placeholder = tr("A name to keep this replay under")})
    local name, item = self.name:match("^%s*(.*%S)"), self.shelf:chosen()
    if name and (pressed or entered) and
        Shelf.report(tr("It could not be renamed"), saves.rename("replay", item.name, name)) then
        self.shelf:refresh()
        self.name = nil
    elseif cancelled then
        self.name = nil
    end
end

function screen:frame()
    local box = ui.window(tr("Replays"), 880, 600)
    local footer = box:bottom(42, 14)
    local activated = self.shelf:draw(box, tr("Every match that you play is recorded here."))
    if self.name then
        return self:naming_row(footer)
    end
    self.shelf:draw_buttons(footer)
    local item = self.shelf:chosen()
    local can_watch = item and not item.error
    local naming = item and not item.temporary and tr("Rename") or tr("Keep")
    if ui.button(footer:left(130, 12), naming, {disabled = not item}) then
        self.name = ""
    end
    local pressed = ui.button(footer:right(160, 12), tr("Watch"), {primary = true, disabled = not can_watch, size = 18})
    if item and item.temporary then
        ui.label(footer, tr("Old ones go unless you keep them."), {size = theme.size - 3, colour = theme.dim})
    end
    if can_watch and (pressed or activated or input.pressed("Return")) then
        Shelf.report(tr("It could not be opened"), saves.open("replay", item.name))
    end
end

return screen
