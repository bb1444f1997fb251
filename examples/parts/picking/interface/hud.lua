-- Picking: what is under the pointer, and what is in a dragged box. This file is the game's whole HUD.
local screen = {}

local WORDS = {size = 24, shadow = true}

function screen:open()
    camera.set({x = 32, z = 32, distance = 26}, true)
end

function screen:frame()
    -- A pick follows a ray through that pixel, and gives both the first entity on it and the ground behind.
    local x, y = input.pointer()
    local pick = world.pick(x, y)
    if pick.entity then
        draw.text("A " .. match.entity(pick.entity).type, 24, 24, WORDS)
    elseif pick.point then
        draw.text(("The ground at %.0f, %.0f"):format(pick.point.x, pick.point.z), 24, 24, WORDS)
        world.decal(pick.point, 0.6, "#ffe060", "ring")
    end

    -- A box takes the player's own units that show in it, so it leaves the crate.
    if keys.pressed("select") then
        self.corner = {x = x, y = y}
    end
    local from = self.corner
    if from and keys.held("select") then
        draw.line({from.x, from.y, x, from.y, x, y, from.x, y}, "#ffffff", 2, true)
    elseif from then
        selection.box(from.x, from.y, x, y)
        self.corner = nil
    end
    world.rings({own = "#ffffff"})
    draw.text(selection.count() .. " selected. Drag a box.", 24, 56, WORDS)
end

return screen
