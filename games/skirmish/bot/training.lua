-- Trains peasants, and an army that suits what the enemy fields. Queues are kept short, since a job is paid up front.

local census = require("bot.census")
local foes = require("bot.foes")
local kinds = require("bot.kinds")
local level = require("bot.levels")

local training = {}

local USUAL_MIX = {spearman = 1, archer = 1.1, knight = 0.9} -- by worth

-- A finished building that makes it and is free, or about to be. Then, whether there is any that makes it.
---@param own Census
---@param name string
---@return BotEntity?
---@return boolean
local function find_maker(own, name)
    local is_offered = false
    for _, entity in ipairs(own.buildings) do
        for _, product in ipairs(kinds[entity.type].makes) do
            if product == name then
                local job = own.jobs[entity] == 1 and entity.queue[1]
                if own.jobs[entity] == 0 or job and job.progress > 0.85 then
                    return entity, true
                end
                is_offered = true
            end
        end
    end
    return nil, is_offered
end

-- Queues it, or saves up for it. Gives whether it was queued.
---@param own Census
---@param maker BotEntity
---@param kind string
---@param name string
---@return boolean
local function queue(own, maker, kind, name)
    if not census.claim(own, name) then
        return false
    end
    maker:order(kind, {name = name})
    own.jobs[maker] = own.jobs[maker] + 2
    own.count[name] = (own.count[name] or 0) + 1
    own.free_room = own.free_room - kinds[name].room
    return true
end

-- It goes behind whatever is in hand. False if nothing can research it now.
---@param own Census
---@param name string
---@return boolean
function training.research(own, name)
    for _, entity in ipairs(own.buildings) do
        for _, product in ipairs(kinds[entity.type].makes) do
            if product == name and #entity.queue < (entity.type == "forge" and 1 or 3) then
                queue(own, entity, "research", name)
                return true
            end
        end
    end
    return false
end

---@param own Census
function training.peasants(own)
    local LATE_GROWTH = 1 / 300 -- a second, so that even the easiest ends a long match
    local wanted = math.max(level.peasants, math.min(level.peasants + (bot.time - 900) * LATE_GROWTH, 24))
    while (own.count.peasant or 0) < wanted and own.free_room > 0 do
        local keep = find_maker(own, "peasant")
        if not keep or not queue(own, keep, "train", "peasant") then
            return
        end
    end
end

-- Of the types that can be begun now, the one that the army is most short of.
---@param own Census
---@return string?
---@return BotEntity?
local function choose_soldier(own)
    local workshop = find_maker(own, "catapult")
    local catapults = own.count.catapult or 0
    if workshop and catapults < level.catapults and own.army_room >= 8 * catapults + 6 then
        return "catapult", workshop
    end
    local best, best_maker, least, least_of_all = nil, nil, math.huge, math.huge
    for name, usual in pairs(USUAL_MIX) do
        local maker, is_offered = find_maker(own, name)
        local share = usual * math.max(1 + 1.5 * level.countering * foes.edge_of(name), 0.1)
        local plenty = ((own.count[name] or 0) + 1) * kinds[name].worth / share
        least_of_all = is_offered and math.min(least_of_all, plenty) or least_of_all
        if maker and plenty < least then
            best, best_maker, least = name, maker, plenty
        end
    end
    -- Sooner than make more of what is not wanted, it waits, unless the stock is piling up.
    if least > 2 * least_of_all + 300 and own.purse.gold < 300 then
        return nil
    end
    return best, best_maker
end

---@param own Census
function training.soldiers(own)
    local room = own.army_room
    while room < level.army_per_minute * bot.time / 60 do
        local name, maker = choose_soldier(own)
        if not name or kinds[name].room > own.free_room or not queue(own, maker, "train", name) then
            return
        end
        room = room + kinds[name].room
    end
end

return training
