-- Draws a card out of built-in shapes: a slab, and pips or a back.
local card = {}

local RANKS = 9
local WIDTH, LENGTH, THICKNESS = 1.5, 2.1, 0.02

local SUITS = {
    {name = "diamonds", colour = "#d42a2a", model = "cube", yaw = 45, size = 0.24},
    {name = "moons", colour = "#2250c8", model = "cylinder", yaw = 0, size = 0.32},
    {name = "stones", colour = "#1c1f24", model = "cube", yaw = 0, size = 0.27},
}

-- Where the pips lie in a grid of three by three, for each rank.
local LAYOUTS = {"5", "28", "258", "1379", "13579", "134679", "1345679", "12346789", "123456789"}

---@class Pose
---@field x number
---@field y number
---@field z number
---@field yaw number

---@param number integer
---@return integer
function card.suit(number)
    return (number - 1) // RANKS + 1
end

---@param number integer
---@return string
function card.name(number)
    return tr("{1} of {2}", (number - 1) % RANKS + 1, tr(SUITS[card.suit(number)].name))
end

local function on_face(pose, across, along, model)
    local sine, cosine = math.sin(math.rad(pose.yaw)), math.cos(math.rad(pose.yaw))
    model.at = {x = pose.x + across * cosine + along * sine, y = pose.y + THICKNESS,
        z = pose.z - across * sine + along * cosine}
    model.yaw = pose.yaw + (model.yaw or 0)
    world.model(model)
end

---@param pose Pose
---@param number? integer nil for its back
---@param look? {id: integer?, tint: Colour?}
function card.draw(pose, number, look)
    look = look or {}
    world.model({model = "cube", at = pose, yaw = pose.yaw, scale = {x = WIDTH, y = THICKNESS, z = LENGTH},
        colour = "#fffcf2", tint = look.tint, id = look.id})
    if not number then
        on_face(pose, 0, 0, {model = "cube", scale = {x = WIDTH - 0.2, y = 0.004, z = LENGTH - 0.2},
            colour = "#8a2436"})
        on_face(pose, 0, 0, {model = "cube", yaw = 45, scale = {x = 0.55, y = 0.008, z = 0.55}, colour = "#e2b959"})
        return
    end
    local suit = SUITS[card.suit(number)]
    for digit in LAYOUTS[(number - 1) % RANKS + 1]:gmatch(".") do
        local place = tonumber(digit) - 1
        on_face(pose, (place % 3 - 1) * 0.44, (place // 3 - 1) * 0.64, {model = suit.model, yaw = suit.yaw,
            scale = {x = suit.size, y = 0.006, z = suit.size}, colour = suit.colour, tint = look.tint})
    end
end

return card
