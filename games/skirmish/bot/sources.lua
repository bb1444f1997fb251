-- Chooses the mines and the wood to work.

local places = require("bot.places")

local sources = {}

local GROVE_RADIUS = 10

---@class Mine
---@field entity BotEntity
---@field walk number to the nearest store

-- The safe mines, nearest first. Those by an ally's stores are left to the ally.
---@param own Census
---@return Mine[]
function sources.mines(own)
    local allied = bot.find({side = "ally", has = "store"})
    local mines = {}
    for _, entity in ipairs(bot.find({type = "gold_mine"})) do
        local _, walk = places.nearest(own.stores, entity)
        local _, allys_walk = places.nearest(allied, entity)
        if walk < math.huge and (walk < 20 or allys_walk > 25) and places.is_safe(entity) then
            table.insert(mines, {entity = entity, walk = walk})
        end
    end
    table.sort(mines, function(a, b) return a.walk < b.walk end)
    return mines
end

---@param point Point
---@return integer
local function trees_round(point)
    return select(2, bot.trees(point, GROVE_RADIUS, 0))
end

-- A few trees are tried from each band of distance, and a thin wood counts as further off.
---@param own Census
---@param radius number
---@return Point?
local function find_grove(own, radius)
    local SAMPLES, PLENTY, METRES_PER_TREE, DETOUR = 12, 20, 1.5, 25
    local best, least = nil, math.huge
    for _, store in ipairs(radius > 40 and {own.home} or own.stores) do
        local trees = bot.trees(store, radius)
        for index = 1, #trees, #trees // SAMPLES + 1 do
            local tree = trees[index]
            local cost = bot.distance(tree, store) + METRES_PER_TREE * math.max(PLENTY - trees_round(tree), 0)
                + (bot.is_clear("peasant", store, tree) and 0 or DETOUR)
            if cost < least and places.is_safe(tree) then
                best, least = tree, cost
            end
        end
    end
    return best
end

-- Where the woodcutters go. It stays the same until it is cut down or unsafe.
---@param own Census
---@return Point?
function sources.grove(own)
    local SECONDS_BETWEEN_SEARCHES = 10
    local grove = state.grove
    if grove and trees_round(grove) > 0 and not places.is_shunned(grove) then
        return grove
    end
    state.grove = nil
    if bot.time >= (state.next_grove_search or 0) then
        state.next_grove_search = bot.time + SECONDS_BETWEEN_SEARCHES
        state.grove = find_grove(own, 40) or find_grove(own, 70) or find_grove(own, 128)
    end
    return state.grove
end

return sources
