-- A map from above, with its starts.
local core = require "ui.core"
local panels = require "ui.panels"
local theme = require "theme"

local ui = {}

---@param box Box
---@param map MapDetails from app.map
---@param seats? Seat[] of the set-up; closed ones are drawn faint
function ui.map_preview(box, map, seats)
    core.well(box)
    if not map.image then
        return panels.label(box:inset(14), map.error or "", {wrap = true, size = theme.size - 2, colour = theme.bad})
    end
    local scale = math.min((box.width - 8) / map.size[1], (box.height - 8) / map.size[2])
    local picture = box:centre(map.size[1] * scale, map.size[2] * scale)
    draw.image(map.image, picture.x, picture.y, picture.width, picture.height, {radius = 3})
    for i, seat in ipairs(map.seats) do
        if seat.start then
            local x, y = picture.x + seat.start[1] * picture.width, picture.y + seat.start[2] * picture.height
            local is_closed = seats and seats[i] and seats[i].kind == "closed"
            ui.player_badge(x, y, seat.player, is_closed and theme.faint or seat.colour)
        end
    end
end

---A player's number, on a disc of their colour.
---@param x number
---@param y number
---@param number integer
---@param colour Colour
function ui.player_badge(x, y, number, colour)
    draw.circle(x, y, 12, {colour = colour, to = draw.mix(colour, "#000000", 0.3), outline = "#ffffffd0"})
    draw.text(number, x, y, {size = 14, font = theme.bold_font, align = "centre", anchor = "middle", shadow = true})
end

return ui
