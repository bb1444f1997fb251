-- Finds room for a building. Each keeps a street round it, so that the bot never walls anything in.

local kinds = require("bot.kinds")
local places = require("bot.places")

local plots = {}

local STREET = 3 -- wide enough for a catapult
local MINE_YARD = 6
local GOLDEN_ANGLE = 2.39996

---@class Plot: Point
---@field clearance number

---@param centre Point
---@param reach number
---@param street number to be left round a building
---@param yard number to be left round a mine
---@return Plot[]
local function list_taken(centre, reach, street, yard)
    local taken = {}
    for _, entity in ipairs(bot.find({has = "obstacle", near = centre, radius = reach + 16})) do
        local plot, kind = entity.position, kinds[entity.type]
        plot.clearance = kind.half_size + (kind.is_building and street or yard)
        table.insert(taken, plot)
    end
    return taken
end

---@param taken Plot[]
---@param x number
---@param z number
---@param half_size number
---@return boolean
local function is_free(taken, x, z, half_size)
    for _, plot in ipairs(taken) do
        local apart = plot.clearance + half_size
        local across, along = plot.x - x, plot.z - z
        if across < apart and across > -apart and along < apart and along > -apart then
            return false
        end
    end
    return true
end

-- With open ground on every side, it cannot stop up a pass or a ramp.
---@param point Point
---@param half_size number
---@return boolean
local function has_street(point, half_size)
    local reach = half_size + STREET - 1
    local corners = {
        {x = point.x - reach, z = point.z - reach}, {x = point.x + reach, z = point.z - reach},
        {x = point.x + reach, z = point.z + reach}, {x = point.x - reach, z = point.z + reach},
    }
    for index, corner in ipairs(corners) do
        if not bot.is_clear("catapult", corner, corners[index % 4 + 1]) then
            return false
        end
    end
    return true
end

-- The first good plot on a spiral round `centre`, or else a fair one. One in a straight line from there is sure to be
-- reachable.
---@param name string
---@param centre Point
---@param reach number
---@param is_cramped? boolean then an alley will do for a street
---@return Point?
function plots.find(name, centre, reach, is_cramped)
    local MOST_TRIED, MOST_WEIGHED, ALLEY = 700, 60, 1
    local spacing = math.max(reach / math.sqrt(MOST_TRIED), 1.2)
    local half_size, size = kinds[name].half_size, bot.size
    local is_store = name == "storehouse" or name == "keep"
    local clearing = half_size + (name == "storehouse" and STREET or STREET + 1)
    local yard = (is_store or is_cramped) and STREET or MINE_YARD
    local taken = list_taken(centre, reach, is_cramped and ALLEY or STREET, yard)
    local turn, weighed = math.random() * 2 * math.pi, 0
    local fallback, last_resort
    for index = 1, math.floor((reach / spacing) ^ 2) do
        local distance, angle = spacing * math.sqrt(index), turn + index * GOLDEN_ANGLE
        local x, z = centre.x + distance * math.cos(angle), centre.z + distance * math.sin(angle)
        local point = x > 0 and z > 0 and x < size.x and z < size.z and is_free(taken, x, z, half_size)
            and bot.can_place(name, {x = x, z = z})
        if point and is_free(taken, point.x, point.z, half_size) and not places.is_shunned(point) then
            local is_open = not bot.trees(point, clearing, 1)[1] and has_street(point, half_size)
            if is_open and bot.is_clear("peasant", centre, point) then
                return point
            end
            fallback, last_resort, weighed = fallback or is_open and point, last_resort or point, weighed + 1
            if weighed == MOST_WEIGHED then
                break
            end
        end
    end
    return fallback or last_resort
end

return plots
