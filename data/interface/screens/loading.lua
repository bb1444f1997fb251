-- Shown for one frame, which stays up while a match loads.
local theme = require "theme"
local ui = require "ui"

local screen = {}

function screen:frame()
    local whole = ui.screen()
    draw.rectangle(0, 0, whole.width, whole.height, theme.shade)
    local box = whole:centre(420, 60)
    ui.rule(box:bottom(2), theme.accent)
    ui.label(box, tr("Loading…"), {size = 34, font = theme.title_font, align = "centre", shadow = true})
end

return screen
