-- A question or a message over another screen; ui.dialog opens it.
local theme = require "theme"
local ui = require "ui"

local screen = {least_size = {660, 420}}

function screen:open(dialog)
    self.dialog = dialog
    self.buttons = dialog.buttons or {{label = tr("OK"), primary = true}}
end

function screen:frame()
    local text = self.dialog.text or ""
    local width = (#text > 160 or #self.buttons > 2) and 620 or 460
    local _, height = draw.measure(text, {size = theme.size, font = theme.font, wrap = width - 48})
    local inside = ui.window(self.dialog.title or "", width, math.min(height, 220) + 168)
    local row = inside:bottom(40, 20):centre(math.min(#self.buttons * 190, inside.width), 40)
    ui.scroll(inside, height, function(content) ui.label(content, text, {wrap = true, align = "centre"}) end)
    for i, box in ipairs({row:columns(#self.buttons, 12)}) do
        local button = self.buttons[i]
        if ui.button(box, button.label, {primary = button.primary}) or (button.primary and input.pressed("Return")) then
            screens.pop()
            return button.action and button.action()
        end
    end
    if ui.back() then
        screens.pop()
    end
end

return screen
