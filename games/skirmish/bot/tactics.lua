-- Orders for a body of soldiers. One that is already doing the right thing is left alone, since a new order would
-- cost it a blow.

local places = require("bot.places")

local tactics = {}

local SLACK = 10 -- how far a goal may move before the order is given again

-- Where they stand thickest. Their mean could lie in the empty ground between an army and its reinforcements.
---@param units BotEntity[]
---@return Point
function tactics.centre(units)
    local SAMPLES, CLOSE = 10, 18
    local best, most = nil, -1
    for index = 1, #units, #units // SAMPLES + 1 do
        local near = tactics.near(units, units[index], CLOSE)
        if #near > most then
            best, most = near, #near
        end
    end
    local x, z = 0, 0
    for _, unit in ipairs(best) do
        local point = unit.position
        x, z = x + point.x, z + point.z
    end
    return places.nearest(best, {x = x / most, z = z / most}).position
end

---@param units BotEntity[]
---@param place BotPlace
---@param radius number
---@return BotEntity[] those that near
---@return BotEntity[] the rest
function tactics.near(units, place, radius)
    local near, far = {}, {}
    for _, unit in ipairs(units) do
        table.insert(bot.distance(unit, place) <= radius and near or far, unit)
    end
    return near, far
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
    local near = 4 + math.sqrt(#units)
    local sent, idle = {}, 0
    for _, unit in ipairs(units) do
        local order = unit.current_order
        if not order then
            idle = idle + 1
            sent[#sent + 1] = bot.distance(unit, point) > near and unit or nil
        elseif (order.kind ~= kind or bot.distance(order.point, point) > SLACK)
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
