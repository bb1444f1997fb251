-- Decides what to build and research, and sees that sites get finished.

local census = require("bot.census")
local kinds = require("bot.kinds")
local level = require("bot.levels")
local places = require("bot.places")
local plots = require("bot.plots")
local sources = require("bot.sources")
local training = require("bot.training")

local building = {}

local LONG_WALK = 17 -- from a source to the middle of a store
local PATIENCE = 75 -- seconds that a site may go without progress

state.sites = {} -- how far each had got, and when
state.no_room = {} -- until when there is no use in looking for a plot, by type

-- The nearest peasant that is only gathering.
---@param own Census
---@param place BotPlace
---@return BotEntity?
local function take_builder(own, place)
    local free = {}
    for _, peasant in ipairs(own.peasants) do
        local order = own.orders[peasant]
        if peasant ~= state.scout and (not order or order.kind == "gather") then
            table.insert(free, peasant)
        end
    end
    local builder = places.nearest(free, place)
    if builder then
        own.orders[builder], state.sent[builder] = {kind = "build"}, nil
    end
    return builder
end

-- Builds it, or saves up for it. False if there is nowhere to put it.
---@param own Census
---@param name string
---@param centre? Point home, if none
---@param reach? number
---@return boolean
local function build(own, name, centre, reach)
    if bot.time < (state.no_room[name] or 0) or not own.peasants[1] then
        return false
    end
    if own.has_built or not census.can_afford(own, name) then
        census.claim(own, name)
        return true
    end
    local point = plots.find(name, centre or own.home, reach or 36)
    if not point and not centre then
        point = plots.find(name, own.home, 60) or plots.find(name, own.home, 36, true)
    end
    local builder = point and take_builder(own, point)
    if not builder then
        state.no_room[name] = bot.time + 20
        return false
    end
    census.claim(own, name)
    builder:order("build", {name = name, point = point})
    own.count[name], own.has_built = (own.count[name] or 0) + 1, true
    return true
end

---@param own Census
---@return table<BotEntity, integer>
local function count_hands(own)
    local hands = {}
    for _, peasant in ipairs(own.peasants) do
        local order = own.orders[peasant]
        if order and order.target and (order.kind == "build" or order.kind == "repair") then
            hands[order.target] = (hands[order.target] or 0) + 1
        end
    end
    return hands
end

---@param own Census
---@param target BotEntity
---@param kind string
local function send_hand(own, target, kind)
    local peasant = not places.is_shunned(target) and take_builder(own, target)
    if peasant then
        peasant:order(kind, {target = target})
    end
end

-- Gives every site its builders, gives up on those that get nowhere, and mends what is damaged.
---@param own Census
function building.tend_sites(own)
    local hands, progress = count_hands(own), {}
    for _, site in ipairs(own.sites) do
        local last = state.sites[site]
        progress[site] = last and last.built == site.built and last or {built = site.built, time = bot.time}
        local wanted = site.type == "keep" and 4 or kinds[site.type].worth >= 150 and level.is_wary and 2 or 1
        if bot.time - progress[site].time > PATIENCE then
            places.shun(site, 6, 600)
            site:order("cancel")
        elseif (hands[site] or 0) < wanted then
            send_hand(own, site, "build")
        end
    end
    state.sites = progress
    local mends = level.is_wary and bot.stock("wood") > 40 and bot.stock("gold") > 40
    for _, entity in ipairs(mends and own.buildings or {}) do
        local is_keep = entity.type == "keep"
        if entity.health < 0.7 and (hands[entity] or 0) < (is_keep and 3 or 1)
            and (is_keep or not bot.find({side = "enemy", near = entity, radius = 20})[1]) then
            send_hand(own, entity, "repair")
        end
    end
end

---@param own Census
function building.add_housing(own)
    local used, housed, limit = bot.population()
    local works = 0
    for _, entity in ipairs(own.buildings) do
        works = works + (kinds[entity.type].makes[1] and 1 or 0)
    end
    housed = housed + kinds.house.houses * ((own.count.house or 0) - (own.finished.house or 0))
    if housed < limit and housed - used < 1 + 2 * works then
        build(own, "house")
    end
end

-- A store goes by any source that is being worked from afar.
---@param own Census
function building.add_stores(own)
    if (own.count.storehouse or 0) + (own.count.keep or 0) > #own.stores then
        return
    end
    for _, peasant in ipairs(own.peasants) do
        local place = state.sent[peasant]
        place = type(place) == "entity" and place.position or place == state.grove and place
        if place and select(2, places.nearest(own.stores, place)) > LONG_WALK and not places.is_shunned(place) then
            build(own, "storehouse", place, LONG_WALK - 4)
            return
        end
    end
end

-- By the nearest mine that no keep guards yet.
---@param own Census
---@return boolean
local function expand(own)
    for _, mine in ipairs(sources.mines(own)) do
        if select(2, places.nearest(own.keeps, mine.entity)) > 30 then
            return build(own, "keep", mine.entity.position, LONG_WALK - 1)
        end
    end
    return false
end

---@param own Census
---@param name string
---@return boolean
local function begin(own, name)
    if not kinds[name].is_building then
        return training.research(own, name)
    elseif name == "keep" then
        return expand(own)
    elseif name == "tower" then
        local store = own.stores[math.random(#own.stores)]
        return build(own, name, places.towards(store, places.middle(), 9), 14)
    end
    return build(own, name)
end

-- Takes the first step that is due and not yet taken, so what is destroyed gets built again.
---@param own Census
function building.follow_plan(own)
    for _, step in ipairs(own.stores[1] and level.plan or {}) do
        local name = step[1]
        local is_due = #own.peasants >= (step.peasants or 0) and bot.time >= (step.time or 0)
            or name == "barracks" and step[2] == 1 and (state.enemy_strength > 0 or bot.time > 240)
        if is_due and (own.count[name] or 0) + bot.researched(name) < step[2] and census.is_unlocked(own, name)
            and begin(own, name) then
            return
        end
    end
end

-- Spare stock buys more works, and markets take over as the mines run out.
---@param own Census
function building.spend_surplus(own)
    local purse, count = own.purse, own.count
    local works = (count.barracks or 0) + (count.stable or 0)
    if not own.finished.barracks or own.sites[2] then
        return
    elseif purse.gold > 250 and purse.wood > 200 and works < level.most_works and own.free_room > 0 then
        build(own, works % 3 == 2 and "stable" or "barracks")
    elseif purse.wood > 400 and purse.gold < 200 and bot.can_make("market") then
        build(own, "market")
    end
end

return building
