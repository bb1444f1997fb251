-- What the bot has seen of its enemies' armies.

local kinds = require("bot.kinds")

local foes = {}

local MEMORY_SECONDS = 150
local STRIDE = 7 -- more than a unit goes between two looks
local DEFENCES = {tower = 350, keep = 450} -- what each is worth in a fight

state.sightings = {}
state.enemy_mix = {} -- the worth of each type that it has met, fading with time
state.enemy_strength = 0

-- One that vanishes with open ground all round it has fallen.
---@param point Point
---@return boolean
local function is_in_plain_view(point)
    return bot.sees({x = point.x - STRIDE, z = point.z}) and bot.sees({x = point.x + STRIDE, z = point.z})
        and bot.sees({x = point.x, z = point.z - STRIDE}) and bot.sees({x = point.x, z = point.z + STRIDE})
end

function foes.watch()
    local MOST_WATCHED, FADING = 300, 0.994
    local now, sightings, mix = bot.time, state.sightings, state.enemy_mix
    for index, entity in ipairs(bot.find({side = "enemy", type = "soldier"})) do
        if index > MOST_WATCHED then
            break
        end
        local sighting, name = entity.position, entity.type
        sighting.type, sighting.owner, sighting.time = name, entity.owner, now
        if not sightings[entity] then
            mix[name] = (mix[name] or 0) + kinds[name].worth
        end
        sightings[entity] = sighting
    end
    local strengths = {}
    state.enemy_strength = 0
    for entity, sighting in pairs(sightings) do
        local age = now - sighting.time
        local has_fallen = age > 0 and age < 2 and is_in_plain_view(sighting)
        if has_fallen or age > MEMORY_SECONDS or bot.defeated(sighting.owner) then
            sightings[entity] = nil
        else
            strengths[sighting.owner] = (strengths[sighting.owner] or 0) + kinds[sighting.type].worth
            state.enemy_strength = math.max(state.enemy_strength, strengths[sighting.owner])
        end
    end
    for name, worth in pairs(mix) do
        mix[name] = worth * FADING
    end
end

-- Whether the strongest enemy that it knows of has the larger army.
---@param own Census
---@return boolean
function foes.outmatch(own)
    return state.enemy_strength > own.strength + 100
end

-- What those entities would count for in a fight.
---@param entities BotEntity[]
---@return number
function foes.strength_of(entities)
    local PEASANT = 15
    local strength = 0
    for _, entity in ipairs(entities) do
        local name = entity.type
        local kind = kinds[name]
        local worth = kind.is_soldier and kind.worth or DEFENCES[name] or kind.is_armed and PEASANT or 0
        if worth > 0 and entity.built >= 1 then
            strength = strength + worth * (0.4 + 0.6 * entity.health)
        end
    end
    return strength
end

-- The share of what the enemy has fielded that a type does extra harm to, less the share that does so to it.
---@param name string
---@return number
function foes.edge_of(name)
    local DOUBT = 200 -- so that one soldier is not taken for a whole army
    local own, edge, total = kinds[name], 0, DOUBT
    for other, worth in pairs(state.enemy_mix) do
        total = total + worth
        if bot.damage_factor(own.damage_type, kinds[other].armour) > 1 then
            edge = edge + worth
        end
        if bot.damage_factor(kinds[other].damage_type, own.armour) > 1 then
            edge = edge - worth
        end
    end
    return edge / total
end

return foes
