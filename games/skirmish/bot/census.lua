-- What the bot has, counted afresh for each turn, and what is left of its stock as the turn spends it.

local kinds = require("bot.kinds")

local census = {}

---@class Census
---@field peasants BotEntity[]
---@field soldiers BotEntity[]
---@field buildings BotEntity[] those that are finished
---@field sites BotEntity[]
---@field stores BotEntity[] with their sites
---@field keeps BotEntity[]
---@field count table<string, integer> of each type, with those on the way
---@field finished table<string, integer>
---@field orders table<BotEntity, BotOrder|{kind: string}> of the peasants
---@field jobs table<BotEntity, integer> how long each building's queue is
---@field purse table<string, number> below zero where it is saving up
---@field free_room integer
---@field army_room integer
---@field strength number
---@field home Point
---@field has_built? boolean it lays one site in a turn, since a second could not keep clear of the first

---@param counts table<string, integer>
---@param name string
local function add(counts, name)
    counts[name] = (counts[name] or 0) + 1
end

---@param own Census
---@param entity BotEntity
---@param name string
local function add_building(own, entity, name)
    if name == "keep" or name == "storehouse" then
        table.insert(own.stores, entity)
    end
    if entity.built < 1 then
        table.insert(own.sites, entity)
        return
    end
    table.insert(own.buildings, entity)
    add(own.finished, name)
    if name == "keep" then
        table.insert(own.keeps, entity)
    end
    local queue = entity.queue
    own.jobs[entity] = #queue
    for _, job in ipairs(queue) do
        add(own.count, job.type)
    end
end

-- A builder on its way to ground that is out of sight has not paid yet.
---@param own Census
---@param entity BotEntity
local function add_peasant(own, entity)
    local order = entity.current_order
    table.insert(own.peasants, entity)
    own.orders[entity] = order
    if order and order.kind == "build" and not order.target and order.name then
        add(own.count, order.name)
        census.claim(own, order.name)
    end
end

---@return Census
function census.take()
    local used, housed = bot.population()
    local own = {
        peasants = {}, soldiers = {}, buildings = {}, sites = {}, stores = {}, keeps = {},
        count = {}, finished = {}, orders = {}, jobs = {},
        purse = {gold = bot.stock("gold"), wood = (bot.stock("wood"))},
        free_room = housed - used, army_room = 0, strength = 0,
    }
    for _, entity in ipairs(bot.find({side = "own"})) do
        local name = entity.type
        local kind = kinds[name]
        add(own.count, name)
        if kind.is_soldier then
            table.insert(own.soldiers, entity)
            own.army_room = own.army_room + kind.room
            own.strength = own.strength + kind.worth
        elseif kind.is_building then
            add_building(own, entity, name)
        elseif name == "peasant" then
            add_peasant(own, entity)
        end
    end
    own.home = own.keeps[1] and own.keeps[1].position or bot.start
    return own
end

---@param own Census
---@param name string
---@return boolean
function census.can_afford(own, name)
    for resource, amount in pairs((bot.cost(name))) do
        if own.purse[resource] < amount then
            return false
        end
    end
    return true
end

-- Sets the cost aside whether or not it is there, so that nothing less urgent spends it. Gives whether it was.
---@param own Census
---@param name string
---@return boolean
function census.claim(own, name)
    local is_affordable = census.can_afford(own, name)
    for resource, amount in pairs((bot.cost(name))) do
        own.purse[resource] = own.purse[resource] - amount
    end
    return is_affordable
end

---@param own Census
---@param name string
---@return boolean
function census.is_unlocked(own, name)
    for _, needed in ipairs(kinds[name].requires) do
        if not own.finished[needed] and bot.researched(needed) == 0 then
            return false
        end
    end
    return true
end

return census
