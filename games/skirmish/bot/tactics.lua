-- Orders for a body of soldiers. One that is already doing the right thing is left alone, since a new order would
-- cost it a blow.

local places = require("bot.places")

local tactics = {}

local MULTITUDE = 200 -- so many are told anything only when they have run out of orders

-- The one nearest their middle, which unlike that is somewhere that they can stand.
---@param units BotEntity[]
---@return Point
function tactics.centre(units)
    local x, z = 0, 0
    for _, unit in ipairs(units) do
        local point = unit.position
        x, z = x + point.x, z + point.z
    end
    return places.nearest(units, {x = x / #units, z = z / #units}).position
end

-- A soldier whose way is barred turns on the wall by itself.
---@param order BotOrder
---@return boolean
local function is_breaching(order)
    local name = order.target and order.target.type
    return name == "wall" or name == "gate"
end

-- Gives how many of them were idle.
---@param units BotEntity[]
---@param kind "move"|"attack_move"
---@param point Point
---@param formation? string
---@return integer
function tactics.send(units, kind, point, formation)
    local slack = #units > MULTITUDE and math.huge or 10
    local near = 4 + math.sqrt(#units)
    local sent, idle = {}, 0
    for _, unit in ipairs(units) do
        local order = unit.current_order
        if not order then
            idle = idle + 1
            sent[#sent + 1] = bot.distance(unit, point) > near and unit or nil
        elseif (order.kind ~= kind or bot.distance(order.point, point) > slack)
            and (kind == "move" or not is_breaching(order)) then
            sent[#sent + 1] = unit
        end
    end
    bot.order(sent, kind, {point = point, name = formation})
    return idle
end

---@param units BotEntity[]
---@param target BotEntity
function tactics.attack(units, target)
    local sent = {}
    for _, unit in ipairs(units) do
        local order = unit.current_order
        if not order or order.target ~= target and not is_breaching(order) then
            sent[#sent + 1] = unit
        end
    end
    bot.order(sent, "attack", {target = target})
end

---@param units BotEntity[]
---@param name string
---@return BotEntity[] those of that type
---@return BotEntity[] the rest
function tactics.split(units, name)
    local those, rest = {}, {}
    for _, unit in ipairs(units) do
        table.insert(unit.type == name and those or rest, unit)
    end
    return those, rest
end

return tactics
