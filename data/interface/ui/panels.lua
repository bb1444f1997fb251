-- What widgets stand on, and what only shows: panels, windows, labels, bars and tooltips.
local boxes = require "ui.box"
local core = require "ui.core"
local theme = require "theme"

local ui = {}

local TOOLTIP_DELAY = 0.35

---A rule that fades towards both ends.
---@param box Box it runs through the middle
---@param colour? Colour
function ui.rule(box, colour)
    local x, y = box:middle()
    colour = colour or theme.edge
    draw.rectangle(box.x, y, box.width / 2, 1, {colour = draw.fade(colour, 0), to = colour, across = true})
    draw.rectangle(x, y, box.width / 2, 1, {colour = colour, to = draw.fade(colour, 0), across = true})
end

local function draw_frame(box)
    local x, y, width, height = box:unpack()
    if theme.panel_paint then
        draw.rectangle(x, y, width, height, theme.panel_paint)
        return
    end
    local radius = theme.radius * 1.6
    draw.rectangle(x - 3, y, width + 6, height + 8, {colour = "#00000070", radius = radius + 4, softness = 16})
    draw.rectangle(x, y, width, height,
        {colour = theme.panel, to = theme.panel_low, radius = radius, outline = theme.edge})
    draw.rectangle(x + 1, y + 1, width - 2, height - 2, {radius = radius - 1, outline = "#ffffff0d"})
end

---@param box Box
---@param options? {title: string?, padding: number?}
---@return Box inside
function ui.panel(box, options)
    options = options or core.none
    draw_frame(box)
    input.cover(box:unpack())
    local inside = box:inset(options.padding or 12)
    if options.title then
        ui.heading(inside:top(24, 8), options.title)
    end
    return inside
end

---A titled panel in the middle of a dimmed screen.
---@param title string
---@param width number
---@param height number
---@param colour? Colour of the title
---@return Box inside
function ui.window(title, width, height, colour)
    local screen = boxes.screen()
    local box = screen:centre(width, height)
    colour = colour or theme.accent
    draw.rectangle(0, 0, screen.width, screen.height, theme.shade)
    input.cover(screen:unpack())
    local inside = ui.panel(box, {padding = 24})
    local x = box:middle()
    draw.text(title, x, box.y + 34, {size = 26, font = theme.title_font, colour = colour, align = "centre",
        anchor = "middle", shadow = true, spacing = 0.5, fit = inside.width})
    local _, y = inside:top(40, 14):bottom(2):middle()
    ui.rule(boxes.box(inside.x, y, inside.width, 0), draw.fade(colour, 0.7))
    draw.polygon({x - 5, y + 0.5, x, y - 4.5, x + 5, y + 0.5, x, y + 5.5}, colour)
    return inside
end

---@class LabelOptions
---@field size? number
---@field colour? Colour
---@field font? string
---@field align? "left"|"centre"|"right"
---@field wrap? boolean starts at the top and breaks lines; otherwise it is one line, cut to fit
---@field shadow? Colour|boolean

local ALONG = {left = 0, centre = 0.5, center = 0.5, right = 1}

---@param box Box
---@param text string|number
---@param options? LabelOptions
---@return number width, number height
function ui.label(box, text, options)
    options = options or core.none
    local wrap = options.wrap
    return draw.text(text, box.x + box.width * (ALONG[options.align] or 0), box.y + (wrap and 0 or box.height / 2), {
        size = options.size or theme.size, colour = options.colour or theme.text, font = options.font or theme.font,
        align = options.align, anchor = wrap and "top" or "middle", shadow = options.shadow,
        wrap = wrap and box.width, fit = math.max(box.width, 1),
    })
end

---@param box Box
---@param text string
function ui.heading(box, text)
    local width = ui.label(box, text, {font = theme.bold_font, colour = theme.accent, size = theme.size - 1})
    draw.rectangle(box.x + width + 12, box.y + box.height / 2, box.width - width - 12, 1,
        {colour = theme.edge, to = draw.fade(theme.edge, 0), across = true})
end

---@param box Box
---@param fraction number
---@param options? {colour: Colour?}
function ui.progress(box, fraction, options)
    local colour = options and options.colour or theme.accent
    local radius = math.min(theme.radius, box.height / 2)
    draw.rectangle(box.x, box.y, box.width, box.height, {colour = theme.well, radius = radius})
    draw.rectangle(box.x, box.y, box.width * math.max(math.min(fraction, 1), 0), box.height,
        {colour = colour, to = draw.mix(colour, "#000000", 0.25), radius = radius})
end

local function draw_tooltip(near, title, text)
    local style = {size = theme.size - 2, colour = title and theme.dim or theme.text, font = theme.font, wrap = 320}
    local title_style = {size = theme.size - 1, colour = theme.accent, font = theme.bold_font, wrap = 320}
    local width, height, title_width, title_height = 0, 0, 0, 0
    if text then
        width, height = draw.measure(text, style)
    end
    if title then
        title_width, title_height = draw.measure(title, title_style)
        title_height = title_height + (text and 3 or 0)
    end
    width, height = math.max(width, title_width) + 20, height + title_height + 16
    local x = math.max(math.min(near:middle() - width / 2, draw.size() - width - 4), 4)
    local y = near.y - height - 8 >= 0 and near.y - height - 8 or near.y + near.height + 8
    draw_frame(boxes.box(x, y, width, height))
    draw.text(title or "", x + 10, y + 8, title_style)
    draw.text(text or "", x + 10, y + 8 + title_height, style)
end

---Shows once the pointer has rested on the box.
---@param box Box
---@param tip? string|{title: string?, text: string?}
function ui.tooltip(box, tip)
    if not tip or not core.hovered(box) then
        return
    end
    local state, now = core.state("tooltip", box), screens.time()
    state.since = state.since or now
    if now - state.since >= TOOLTIP_DELAY then
        local title, text = nil, tip
        if type(tip) == "table" then
            title, text = tip.title, tip.text
        end
        screens.later(function() draw_tooltip(box, title, text) end)
    end
end

---@class DialogButton
---@field label string
---@field primary? boolean Return presses it
---@field action? fun() runs as the dialog closes, so screens.pop there closes the screen that opened it

---Opens a question over the screen. Escape closes it.
---@param dialog {title: string, text: string?, buttons: DialogButton[]?}
function ui.dialog(dialog)
    screens.push("screens.dialog", dialog)
end

---Whether Escape was pressed, to go back.
---@return boolean
function ui.back()
    local pressed = not core.popup() and input.pressed("Escape")
    if pressed then
        input.take("Escape")
    end
    return pressed
end

---"4:05", or "1:04:05".
---@param seconds number
---@return string
function ui.clock(seconds)
    local whole = math.floor(seconds)
    if whole >= 3600 then
        return ("%d:%02d:%02d"):format(whole // 3600, whole // 60 % 60, whole % 60)
    end
    return ("%d:%02d"):format(whole // 60, whole % 60)
end

return ui
