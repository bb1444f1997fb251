-- Choosing a save to go on from.
local Shelf = require "screens.shelf"
local theme = require "theme"
local ui = require "ui"

local screen = {least_size = Shelf.least_size}

function screen:open()
    self.shelf = Shelf.new("save")
end

function screen:frame()
    local box = ui.window(tr("Load"), 880, 600)
    local footer = box:bottom(42, 14)
    local activated = self.shelf:draw(box, tr("Nothing has been saved yet."))
    self.shelf:draw_buttons(footer)
    local item = self.shelf:chosen()
    local can_load = item and not item.error
    local pressed = ui.button(footer:right(220, 16), tr("Load"), {primary = true, disabled = not can_load, size = 18})
    local status = app.status()
    if can_load and status and not status.outcome and not status.replay then
        ui.label(footer, tr("What is not saved will be lost."), {align = "right", colour = theme.dim})
    end
    if can_load and (pressed or activated or input.pressed("Return")) then
        Shelf.report(tr("It could not be loaded"), saves.open("save", item.name))
    end
end

return screen
