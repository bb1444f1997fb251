-- The main menu. A game may change `entries` in its own copy, after requiring "default.screens.menu".
local core = require "ui.core"
local theme = require "theme"
local ui = require "ui"

local screen = {least_size = {720, 620}}

-- An entry whose screen does not exist is left out.
screen.entries = {
    {label = "New match", screen = "screens.setup"},
    {label = "Load", screen = "screens.load"},
    {label = "Multiplayer", screen = "screens.multiplayer"},
    {label = "Replays", screen = "screens.replays"},
    {label = "Settings", screen = "screens.settings"},
    {label = "Quit", action = function() app.quit() end},
}

function screen:open(notice)
    self.name, self.shown = app.game().name, {}
    for _, entry in ipairs(self.entries) do
        if not entry.screen or screens.exists(entry.screen) then
            self.shown[#self.shown + 1] = entry
        end
    end
    if notice then
        ui.dialog {title = tr(notice.title), text = notice.text}
    end
end

local function draw_title(name, box)
    local width, height
    if theme.logo then
        width, height = draw.image_size(theme.logo)
    end
    if width then
        local scale = math.min(box.width / width, box.height / height)
        return draw.image(theme.logo, box:place(width * scale, height * scale, 0, 1):unpack())
    end
    local style = {size = 76, font = theme.title_font, colour = theme.text, anchor = "bottom", shadow = "#00000090"}
    style.size = style.size * math.min(box.width / math.max(draw.measure(name, style), 1), 1)
    width = draw.text(name, box.x, box.y + box.height - 10, style)
    draw.rectangle(box.x, box.y + box.height - 2, width + 40, 2,
        {colour = theme.accent, to = draw.fade(theme.accent, 0), across = true})
end

function screen:entry_button(box, label, index)
    local clicked, hovered = ui.area(box)
    local across, down = input.motion()
    if across ~= 0 or down ~= 0 then
        self.focus = nil
    end
    local is_lit = self.focus == index or (hovered and not self.focus)
    local glow = core.ease(core.state("entry", box), "glow", is_lit and 1 or 0)
    local x, y = box.x + 14, box.y + box.height / 2
    draw.rectangle(box.x, box.y, box.width, box.height,
        {colour = draw.fade(theme.accent, 0.3 * glow), to = draw.fade(theme.accent, 0), across = true, radius = 3})
    draw.polygon({x - 5, y, x, y - 5, x + 5, y, x, y + 5}, draw.fade(theme.accent, 0.35 + 0.65 * glow))
    draw.text(label, x + 20 + 6 * glow, y, {size = 25, font = theme.title_font, anchor = "middle", shadow = true,
        colour = draw.mix(theme.text, theme.accent, glow)})
    return clicked or (self.focus == index and input.pressed("Return"))
end

function screen:frame()
    if not screens.is_active() then
        return
    end
    local whole = ui.screen()
    draw.rectangle(0, 0, 680, whole.height, {colour = "#060912b8", to = "#06091200", across = true})
    local column = ui.box(90, (whole.height - 540) / 2 - 20, 600, 540)
    draw_title(tr(self.name), column:top(150, 36))
    column.width = 360
    if input.pressed("Down") then
        self.focus = (self.focus or 0) % #self.shown + 1
    elseif input.pressed("Up") then
        self.focus = ((self.focus or 1) - 2) % #self.shown + 1
    end
    for index, entry in ipairs(self.shown) do
        if self:entry_button(column:top(50, 4), tr(entry.label), index) then
            if entry.screen then
                screens.push(entry.screen)
            else
                entry.action()
            end
        end
    end
end

return screen
