-- Widgets that are pressed or dragged.
local core = require "ui.core"
local panels = require "ui.panels"
local theme = require "theme"

local ui = {}

---@class ButtonOptions
---@field disabled? boolean
---@field tooltip? string|{title: string?, text: string?}
---@field id? string|number for one that moves
---@field primary? boolean
---@field selected? boolean
---@field image? Image
---@field size? number of the text

---A button that draws nothing, for a look of your own.
---@param box Box
---@param options? ButtonOptions
---@return boolean clicked, boolean hovered, boolean held, integer clicks
function ui.area(box, options)
    options = options or core.none
    panels.tooltip(box, options.tooltip)
    return core.press(core.state("area", box, options.id), box, options.disabled)
end

local function draw_face(box, options, glow, held)
    local x, y, width, height = box:unpack()
    local radius = theme.radius
    if theme.button_paint then
        draw.rectangle(x, y, width, height, theme.button_paint)
        draw.rectangle(x, y, width, height, {colour = held and "#00000040" or {1, 1, 1, 0.12 * glow}, radius = radius,
            outline = (options.selected or options.primary) and theme.accent})
        return
    end
    local base = options.primary and not options.disabled and theme.accent or theme.button
    local top, bottom = draw.mix(base, "#ffffff", 0.04 + 0.14 * glow), draw.mix(base, "#000000", 0.3 - 0.12 * glow)
    draw.rectangle(x, y + 2, width, height, {colour = "#00000055", radius = radius})
    draw.rectangle(x, y, width, height, {colour = held and bottom or top, to = bottom, radius = radius,
        outline = options.selected and theme.accent or draw.mix(draw.mix(base, "#ffffff", 0.16), theme.accent, glow),
        thickness = options.selected and 2 or 1})
end

---@param box Box
---@param text? string
---@param options? ButtonOptions
---@return boolean clicked
function ui.button(box, text, options)
    options = options or core.none
    local state = core.state("button", box, options.id)
    local clicked, hovered, held = core.press(state, box, options.disabled)
    local opacity = draw.opacity(1)
    draw.opacity(options.disabled and opacity * 0.45 or opacity)
    draw_face(box, options, core.ease(state, "glow", hovered and not options.disabled and 1 or 0), held and hovered)

    local inside = box:inset(math.min(8, box.width / 10), 0)
    inside.y = inside.y + (held and hovered and 1 or 0)
    if options.image then
        local side = math.min(box.width, box.height) - 8
        local place = text and text ~= "" and inside:left(side, 4) or inside
        draw.image(options.image, place:centre(side, side):unpack())
    end
    local is_bright = options.primary and not options.disabled and not theme.button_paint
    panels.label(inside, text or "", {align = "centre", size = options.size, shadow = not is_bright,
        font = options.primary and theme.bold_font, colour = is_bright and theme.on_accent})
    draw.opacity(opacity)
    panels.tooltip(box, options.tooltip)
    return clicked
end

---@param box Box
---@param text string
---@param value boolean
---@param options? ButtonOptions
---@return boolean value, boolean changed
function ui.checkbox(box, text, value, options)
    options = options or core.none
    local clicked, hovered = ui.area(box, options)
    value = (value or false) ~= clicked
    local rest = box:inset(0)
    local square = rest:left(20, 10):centre(20, 20)
    local x, y = square.x, square.y
    core.well(square, hovered and not options.disabled and theme.accent or theme.edge)
    if value then
        draw.rectangle(x, y, 20, 20, {colour = options.disabled and theme.faint or theme.accent, radius = theme.radius})
        draw.line({x + 4.5, y + 10.5, x + 8.5, y + 14.5, x + 15.5, y + 5.5}, theme.on_accent, 2.4)
    end
    panels.label(rest, text, {colour = options.disabled and theme.faint})
    return value, clicked
end

---@param box Box
---@param value number
---@param low number
---@param high number
---@param options? {step: number?, disabled: boolean?, id: string|number?}
---@return number value, boolean changed, boolean dragging
function ui.slider(box, value, low, high, options)
    options = options or core.none
    local state = core.state("slider", box, options.id)
    local _, hovered, held, clicks = core.press(state, box, options.disabled)
    local track = box:centre(box.width - 18, 6)
    local before = value
    if clicks > 0 and track.width > 0 then
        value = (high - low) * math.max(math.min((input.pointer() - track.x) / track.width, 1), 0)
        value = options.step and math.floor(value / options.step + 0.5) * options.step or value
        value = math.min(low + value, high)
    end
    local fraction = high > low and math.max(math.min((value - low) / (high - low), 1), 0) or 0
    local colour = options.disabled and theme.faint or theme.accent
    local x, y = track.x + track.width * fraction, track.y + 3
    local glow = core.ease(state, "glow", (hovered or held) and not options.disabled and 1 or 0)
    panels.progress(track, fraction, {colour = colour})
    draw.circle(x, y, 9 + 5 * glow, draw.fade(colour, 0.2))
    draw.circle(x, y, 8.5, {colour = theme.text, to = draw.mix(theme.text, colour, 0.6), outline = "#00000090"})
    return value, value ~= before, held
end

---@param box Box
---@param labels string[]
---@param index integer
---@return integer index, boolean changed
function ui.tabs(box, labels, index)
    local before = index
    draw.rectangle(box.x, box.y + box.height - 1, box.width, 1, theme.edge)
    for i, tab in ipairs({box:columns(#labels)}) do
        local clicked, hovered = ui.area(tab)
        index = clicked and i or index
        if i == before or hovered then
            draw.rectangle(tab.x, tab.y, tab.width, tab.height,
                {colour = draw.fade(theme.accent, 0), to = draw.fade(theme.accent, i == before and 0.16 or 0.07)})
        end
        if i == before then
            draw.rectangle(tab.x, tab.y + tab.height - 2, tab.width, 2, theme.accent)
        end
        panels.label(tab:inset(4, 0), labels[i],
            {align = "centre", colour = i == before and theme.accent or hovered and theme.text or theme.dim})
    end
    return index, index ~= before
end

return ui
