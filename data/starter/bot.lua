-- The computer player. It digs gold, trains whatever soldiers its keep offers, and attacks in waves.

local PEASANTS = bot.level == "easy" and 4 or 7
local WAVE = bot.level == "easy" and 4 or 10
local PEACE = bot.level == "easy" and 300 or 150 -- seconds before it attacks
local PACE = bot.level == "easy" and 30 or 2 -- seconds between recruits, at least

local function own(type)
    return bot.find({side = "own", type = type})
end

local function idle(type)
    local found = {}
    for _, unit in ipairs(own(type)) do
        if not unit.current_order then
            found[#found + 1] = unit
        end
    end
    return found
end

-- Dig.
bot.every(2, function()
    for _, peasant in ipairs(idle("peasant")) do
        local mine = bot.find({type = "gold_mine", near = peasant})[1]
        if mine then
            peasant:order("gather", {target = mine})
        end
    end
end)

-- Train.
bot.every(PACE, function()
    local keep = own("keep")[1]
    if not keep or #keep.queue > 0 then
        return
    end
    local soldiers = {}
    for _, name in ipairs(bot.type("keep").producer.types) do
        if bot.type(name).weapons then
            soldiers[#soldiers + 1] = name
        end
    end
    local wanted = (#own("peasant") < PEASANTS or #soldiers == 0) and "peasant" or soldiers[math.random(#soldiers)]
    if bot.can_make(wanted) then
        keep:order("train", {name = wanted})
    end
end)

-- Build a house when room runs short.
bot.every(5, function()
    local used, housed, limit = bot.population()
    local peasant = own("peasant")[1]
    if not peasant or peasant.current_order and peasant.current_order.kind == "build" then
        return
    end
    if used + 2 >= housed and housed < limit and bot.can_make("house") then
        local near = {x = bot.start.x + math.random(-18, 18), z = bot.start.z + math.random(-18, 18)}
        local plot = bot.distance(near, bot.start) > 9 and bot.can_place("house", near)
        if plot then
            peasant:order("build", {name = "house", point = plot})
        end
    end
end)

-- Defend, or attack. With no enemy in mind, it looks across the map, and then anywhere.
bot.every(3, function()
    local army = idle("soldier")
    local goal = bot.find({side = "enemy", near = bot.start, radius = 30})[1]
    if not goal and #army >= WAVE and bot.time > PEACE then
        goal = bot.find({side = "enemy", near = army[1]})[1]
            or state.has_looked and {x = math.random() * bot.size.x, z = math.random() * bot.size.z}
            or {x = bot.size.x - bot.start.x, z = bot.size.z - bot.start.z}
        state.has_looked = true
    end
    if goal and #army > 0 then
        bot.order(army, "attack_move", {point = goal})
    end
end)
