-- The control ring: a round menu of any items, which opens under the pointer. This file is the game's whole HUD.
local ring = require("hud.ring")

local screen = {}

local function swatch(colour)
    return function(x, y, size)
        draw.circle(x, y, size / 3, colour)
    end
end

-- An item has an `image`, or draws itself. One with a `refusal` is shown, and cannot be chosen.
local paints = {
    {title = "Red", value = "#d8483c", draw = swatch("#d8483c")},
    {title = "Blue", value = "#3c78d8", draw = swatch("#3c78d8"), text = "The colour of the sea."},
    {title = "White", value = "#f0f0f0", draw = swatch("#f0f0f0")},
    {title = "Gold", value = "#e0b030", draw = swatch("#e0b030"), refusal = "Too dear"},
}

function screen:open()
    self.paint = paints[3]
    camera.set({x = 32, z = 32, distance = 20}, true)
end

function screen:frame(elapsed)
    -- The ring comes first, so that it takes the clicks and keys that are meant for it.
    local chosen = self.ring and self.ring:update(paints)
    self.paint = chosen or self.paint
    if keys.pressed("order") then
        local x, y = input.pointer()
        self.ring = ring.open({x = x, y = y, title = "Paint", actions = {"slot_1", "slot_2", "slot_3", "slot_4"}})
    end

    world.model({model = "cube", at = {x = 32, z = 32}, scale = 3, colour = self.paint.value})
    draw.text("The cube is " .. self.paint.title .. ". Right-click to paint it.", 24, 24, {size = 24, shadow = true})

    -- And it is drawn last, over all else. `draw` gives false once it has closed and faded.
    self.ring = self.ring and self.ring:draw(elapsed) and self.ring or nil
end

return screen
