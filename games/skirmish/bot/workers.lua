-- Keeps the peasants at work and out of harm, shared between gold and wood as the stock requires.

local level = require("bot.levels")
local places = require("bot.places")
local sources = require("bot.sources")

local workers = {}

local METRES_PER_MINER = 2.5 -- the walk that is worth avoiding one other at the same mine
local MOST_FAILURES = 6

state.sent = {} -- where each was last sent to gather
state.failures = 0

-- Those that soldiers are after run for the nearest keep.
---@param own Census
local function take_cover(own)
    for _, soldier in ipairs(own.keeps[1] and bot.find({side = "enemy", type = "soldier"}) or {}) do
        local keep, distance = places.nearest(own.keeps, soldier)
        local threatened = distance > 18 and bot.find({side = "own", type = "peasant", near = soldier, radius = 9})
        if threatened and threatened[1]
            and #bot.find({side = "own", type = "soldier", near = soldier, radius = 14}) < 2 then
            places.shun(soldier, 14, 20)
            for _, peasant in ipairs(threatened) do
                if peasant ~= state.scout and (own.orders[peasant] or {}).kind ~= "move" then
                    peasant:order("move", {point = places.towards(keep, soldier, -6)})
                    own.orders[peasant], state.sent[peasant] = {kind = "move"}, nil
                end
            end
        end
    end
end

---@param own Census
---@return number
local function share_for_gold(own)
    local usual = own.finished.barracks and 0.55 or 0.45
    local imbalance = bot.stock("wood") - bot.stock("gold")
    return math.min(math.max(usual + imbalance / 1200, 0.1), 0.85)
end

---@class Gangs
---@field idle BotEntity[]
---@field gold BotEntity[]
---@field wood BotEntity[]
---@field at table<BotEntity, integer> how many were sent to each mine

-- Peasants who keep coming back from a source that is still there cannot reach it.
---@param peasant BotEntity
local function note_failure(peasant)
    local place = state.sent[peasant]
    if place == state.grove and place or type(place) == "entity" and place.known then
        state.failures = state.failures + 1
        if state.failures >= MOST_FAILURES then
            state.failures = 0
            places.shun(place, 6, 240)
        end
    end
end

---@param own Census
---@param grove Point?
---@return Gangs
local function sort_into_gangs(own, grove)
    local gangs, sent = {idle = {}, gold = {}, wood = {}, at = {}}, {}
    for _, peasant in ipairs(own.peasants) do
        local order, place = own.orders[peasant], state.sent[peasant]
        if not order and peasant ~= state.scout then
            note_failure(peasant)
            table.insert(gangs.idle, peasant)
        elseif order and (order.kind == "gather" or order.kind == "seek") then
            local is_stale = order.target and not order.target.known or not order.target and grove and place ~= grove
            table.insert(is_stale and gangs.idle or order.target and gangs.gold or gangs.wood, peasant)
            gangs.at[order.target or false] = (gangs.at[order.target or false] or 0) + 1
            sent[peasant] = place
        end
    end
    state.sent = sent
    return gangs
end

---@param peasant BotEntity
---@param mines Mine[]
---@param at table<BotEntity, integer>
local function send_mining(peasant, mines, at)
    local best, least = nil, math.huge
    for _, mine in ipairs(mines) do
        local cost = mine.walk + METRES_PER_MINER * (at[mine.entity] or 0) + bot.distance(mine.entity, peasant) / 10
        if cost < least then
            best, least = mine.entity, cost
        end
    end
    at[best] = (at[best] or 0) + 1
    peasant:order("gather", {target = best})
    state.sent[peasant] = best
end

---@param own Census
function workers.employ(own)
    if level.is_wary then
        take_cover(own)
    end
    if not own.peasants[1] then
        return
    end
    local mines, grove = sources.mines(own), sources.grove(own)
    local gangs = sort_into_gangs(own, grove)
    local miners = #gangs.gold
    local share = not mines[1] and 0 or not grove and 1 or share_for_gold(own)
    local wanted = share * (miners + #gangs.wood + #gangs.idle)
    if not gangs.idle[1] and math.abs(wanted - miners) > 1.5 and bot.time >= (state.next_change or 0) then
        local gang = wanted > miners and gangs.wood or gangs.gold
        gangs.idle[1] = gang[#gang]
        miners = wanted > miners and miners or miners - 1
        state.next_change = bot.time + 4
    end
    for _, peasant in ipairs(gangs.idle) do
        if mines[1] and (miners + 0.5 < wanted or not grove) then
            send_mining(peasant, mines, gangs.at)
            miners = miners + 1
        elseif grove then
            peasant:order("gather", {point = grove})
            state.sent[peasant] = grove
        end
    end
    state.failures = math.max(state.failures - 0.02 * level.pace, 0)
end

return workers
