-- What is drawn in the world for the selection: rings, bars, waiting orders, rally lines and range.
local icons = require("hud.icons")
local style = require("hud.style")

local marks = {}

local MOST_WITH_ORDERS = 12 -- more lines than that would tell nothing
local HOSTILE = {attack = true, attack_move = true, attack_ground = true}

---How far a type's weapons or aura reach; nil if it has neither.
---@param components table
---@return number?
function marks.reach(components)
    local reach = components.aura and components.aura.radius
    for _, weapon in ipairs(components.weapons or {}) do
        reach = math.max(reach or 0, weapon.range)
    end
    return reach
end

local function draw_orders(entity, queue, planned)
    local from = entity
    for index, order in ipairs(queue) do
        local to = match.entity(order.target) or order.point
        local colour = HOSTILE[order.kind] and "#ff6a5ab0" or order.kind == "patrol" and "#6fb9f2b0" or "#b8ffc090"
        if to and (#queue > 1 or keys.held("add")) then
            world.line(from, to, colour)
            world.decal(to, 0.3, colour, "disc")
        end
        local key = order.kind == "build" and order.point and order.point.x .. " " .. order.point.z
        if key and not planned[key] and (index > 1 or not order.target) and match.type(order.name or "") then
            planned[key] = true
            world.model({type = order.name, at = order.point, yaw = order.amount, tint = "#c8e0ff70"})
        end
        from = to or from
    end
end

local function draw_rally(entity, rally)
    local across, down = rally.x - entity.x, rally.z - entity.z
    local inside = math.min(entity.radius / math.max(math.sqrt(across ^ 2 + down ^ 2), 0.01), 1)
    world.line({x = entity.x + across * inside, z = entity.z + down * inside}, rally, "#ffe9a0d0")
    world.decal(rally, 0.6, "#ffe9a0")
    local x, y = world.project(rally)
    if x then
        icons.draw("rally", x + 7, y - 12, 28)
    end
end

---@param hud Hud
function marks.draw(hud)
    world.rings(style.rings)
    style.bars.all = keys.held("bars")
    world.bars(style.bars)
    local planned = {}
    for _, id in ipairs(selection.get(MOST_WITH_ORDERS)) do
        local entity, details = match.entity(id), match.details(id)
        if details and details.orders then
            draw_orders(entity, details.orders, planned)
        end
        if details and details.rally then
            draw_rally(entity, details.rally)
        end
    end
    local lone = selection.count() == 1 and match.entity(hud.focus.first)
    local details = lone and not lone.can_move and match.details(lone.id, true)
    local reach = details and marks.reach(details.components)
    if reach then
        marks.draw_reach(lone, reach + (details.components.weapons and lone.radius or 0))
    end
end

---A thin circle, since a decal that large would tint all the ground inside it.
---@param centre WorldPoint
---@param radius number
function marks.draw_reach(centre, radius)
    local pieces = 48
    local from = {x = centre.x + radius, z = centre.z}
    for i = 1, pieces do
        local angle = 2 * math.pi * i / pieces
        local to = {x = centre.x + radius * math.cos(angle), z = centre.z + radius * math.sin(angle)}
        world.line(from, to, "#ffffff90")
        from = to
    end
end

return marks
