-- Points on the map, and the places that the bot keeps away from for a while.

local places = {}

state.shunned = {}

---@param place BotPlace
---@return Point
function places.point_of(place)
    return type(place) == "entity" and place.position or place
end

-- The point `metres` from one place towards another, kept on the map.
---@param from BotPlace
---@param to BotPlace
---@param metres number
---@return Point
function places.towards(from, to, metres)
    from, to = places.point_of(from), places.point_of(to)
    local share = metres / math.max(bot.distance(from, to), 0.01)
    local size = bot.size
    return {
        x = math.min(math.max(from.x + (to.x - from.x) * share, 1), size.x - 1),
        z = math.min(math.max(from.z + (to.z - from.z) * share, 1), size.z - 1),
    }
end

---@return Point
function places.middle()
    return {x = bot.size.x / 2, z = bot.size.z / 2}
end

---@generic T: BotPlace
---@param list T[]
---@param place BotPlace
---@return T? nearest
---@return number distance
function places.nearest(list, place)
    local nearest, least = nil, math.huge
    for _, other in ipairs(list) do
        local distance = bot.distance(other, place)
        if distance < least then
            nearest, least = other, distance
        end
    end
    return nearest, least
end

---@param place BotPlace
---@return boolean
function places.is_shunned(place)
    for _, area in ipairs(state.shunned) do
        if area.ends > bot.time and bot.distance(area, place) <= area.radius then
            return true
        end
    end
    return false
end

---@param place BotPlace
---@param radius number
---@param seconds number
function places.shun(place, radius, seconds)
    local point = places.point_of(place)
    local kept = {{x = point.x, z = point.z, radius = radius, ends = bot.time + seconds}}
    for _, area in ipairs(state.shunned) do
        local is_replaced = area.ends <= kept[1].ends and area.radius <= radius and bot.distance(area, point) < 3
        if area.ends > bot.time and not is_replaced then
            kept[#kept + 1] = area
        end
    end
    state.shunned = kept
end

-- Whether it is neither shunned nor under the enemy's walls.
---@param place BotPlace
---@return boolean
function places.is_safe(place)
    return not places.is_shunned(place)
        and not bot.find({side = "enemy", type = "building", near = place, radius = 26})[1]
end

return places
