-- The HUD's colours, measures and frames.
local theme = require("theme")

local style = {
    margin = 8,
    texture = "hud/grain.png",
    text = theme.text,
    dim = theme.dim,
    accent = theme.accent,
    good = "#6fdc72",
    bad = "#ff6b5e",
    progress = "#5fb8f5",
    rings = {own = "#ebffeb", other = "#ffdc5a", enemy = "#ff5a50"}, -- nearly white, as green is lost on grass
    bars = {own = "#62dd6a", other = "#f0d060", enemy = "#f0564a", building = "#5fb8f5"},
}

---A slab with a metal rim, which keeps the pointer from the world.
---@param box Box
function style.panel(box)
    local x, y, width, height = box:unpack()
    input.cover(x, y, width, height)
    draw.rectangle(x - 2, y, width + 4, height + 5, {colour = "#00000070", radius = 9, softness = 7})
    draw.rectangle(x, y, width, height, {
        colour = "#424957f7", to = "#232831f7", image = style.texture, radius = 7,
        part = {0, 0, math.min(width / 520, 1), math.min(height / 260, 1)},
    })
    draw.rectangle(x, y, width, height, {outline = "#0b0d11", thickness = 3, radius = 7})
    draw.rectangle(x + 1, y + 1, width - 2, height - 2, {outline = "#a08a58", thickness = 1.2, radius = 6})
end

---The recess that a portrait or an icon sits in.
---@param box Box
---@param state? "hovered"|"chosen"|"disabled"
function style.well(box, state)
    local lit = state == "hovered" or state == "chosen"
    draw.rectangle(box.x, box.y, box.width, box.height, {
        colour = lit and "#5a6a82" or state == "disabled" and "#252a32" or "#3d4858",
        to = lit and "#2b3442" or "#171b22",
        outline = state == "chosen" and style.accent or lit and "#d6c595" or "#0a0c10",
        thickness = state == "chosen" and 2 or 1,
        radius = 5,
    })
end

---@param box Box
---@param fraction number
---@param colour Colour
function style.bar(box, fraction, colour)
    draw.rectangle(box.x, box.y, box.width, box.height, {colour = "#090b0fe0", radius = 2})
    local width = (box.width - 2) * math.max(0, math.min(fraction, 1))
    draw.rectangle(box.x + 1, box.y + 1, width, box.height - 2,
        {colour = colour, to = draw.mix(colour, "#000000", 0.35), radius = 1})
end

---@param fraction number
---@return Colour
function style.health_colour(fraction)
    return fraction > 0.6 and "#4fc05a" or fraction > 0.3 and "#e0b83c" or "#e2503f"
end

---Small text on a dark plate, in a corner of a button or beside the pointer.
---@param text string|number
---@param x number
---@param y number
---@param look? {colour: Colour?, size: number?, right: boolean?, centre: boolean?}
function style.tag(text, x, y, look)
    look = look or {}
    local font = {size = look.size or 11, font = "bold", colour = look.colour or style.accent}
    local width, height = draw.measure(text, font)
    local padding = font.size * 0.3
    width = width + 2 * padding
    x = x - (look.right and width or look.centre and width / 2 or 0)
    draw.rectangle(x, y, width, height, {colour = "#0a0c10d0", radius = 3})
    draw.text(text, x + padding, y, font)
end

return style
