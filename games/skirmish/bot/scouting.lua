-- Notes when each square of the map was last seen, and sends a scout to those that have gone longest.

local level = require("bot.levels")
local places = require("bot.places")

local scouting = {}

local SIZE = bot.size or {x = 1, z = 1}
local SIDE = math.max(20, math.max(SIZE.x, SIZE.z) / 20)
local COLUMNS, ROWS = math.ceil(SIZE.x / SIDE), math.ceil(SIZE.z / SIDE)
local NEVER = -600

---@type Point[]
local CENTRES = {}
for row = 0, ROWS - 1 do
    for column = 0, COLUMNS - 1 do
        table.insert(CENTRES, {x = (column + 0.5) * SIZE.x / COLUMNS, z = (row + 0.5) * SIZE.z / ROWS})
    end
end

state.seen_at = {}

---@param point Point
---@return integer
local function square_of(point)
    local column = math.min(math.floor(point.x / SIZE.x * COLUMNS), COLUMNS - 1)
    return math.min(math.floor(point.z / SIZE.z * ROWS), ROWS - 1) * COLUMNS + column + 1
end

-- For a place that was as near as the searchers could get.
---@param point Point
function scouting.give_up(point)
    state.seen_at[square_of(point)] = bot.time
end

-- Where to look next. People settle by gold, and far from each other.
---@param from BotPlace
---@param is_alone boolean then it keeps clear of the enemy's arrows
---@return Point
function scouting.next_place(from, is_alone)
    local appeal = {}
    for _, mine in ipairs(bot.find({type = "gold_mine"})) do
        local square = square_of(mine.position)
        appeal[square] = (appeal[square] or 1) + 3
    end
    for _, defence in ipairs(is_alone and bot.find({side = "enemy", type = "building", has = "weapons"}) or {}) do
        appeal[square_of(defence.position)] = 0
    end
    local best, most, now, start = 1, -1, bot.time, bot.start
    for square, centre in ipairs(CENTRES) do
        local _, depth = bot.ground(centre)
        local promise = (depth or 0) > 0 and 0.05 or appeal[square] or 1
        local score = (now - (state.seen_at[square] or NEVER)) * promise
            * (bot.distance(centre, start) + SIDE) / (bot.distance(centre, from) + 3 * SIDE)
        if score > most then
            best, most = square, score
        end
    end
    return {x = CENTRES[best].x, z = CENTRES[best].z}
end

---@return BotEntity?
local function find_enemy_keep()
    for _, keep in ipairs(bot.find({side = "enemy", type = "keep"})) do
        if not bot.defeated(keep.owner) then
            return keep
        end
    end
end

-- A peasant finds the enemy. Later a soldier is spared now and then, to see what they are up to.
---@param own Census
---@param knows_enemy boolean
---@return BotEntity?
local function choose_scout(own, knows_enemy)
    if bot.time < (state.next_scout or 0) then
        return nil
    end
    local best
    for _, soldier in ipairs((level.is_wary or not knows_enemy) and own.soldiers or {}) do
        if not state.squads[soldier] and soldier.type ~= "catapult" and (not best or soldier.type == "knight") then
            best = soldier
        end
    end
    if best then
        return #own.soldiers >= (knows_enemy and 6 or 1) and best or nil
    end
    return not knows_enemy and #own.peasants >= 10 and own.peasants[#own.peasants] or nil
end

---@param own Census
function scouting.run(own)
    for square, centre in ipairs(CENTRES) do
        if bot.sees(centre) then
            state.seen_at[square] = bot.time
        end
    end
    local keep, scout = find_enemy_keep(), state.scout
    if scout and (not scout.known or keep and (scout.type == "peasant" or bot.time > state.scout_due)) then
        if scout.known then
            scout:order("move", {point = places.towards(own.home, scout, 8)})
        end
        state.scout, state.next_scout = nil, bot.time + (keep and 120 or 40)
        return
    end
    local goal = state.scout_goal
    if not scout then
        scout = own.keeps[1] and choose_scout(own, keep ~= nil)
        state.scout, state.scout_due = scout, bot.time + 90
        goal = scout and (keep and places.towards(keep, own.home, 22) or scouting.next_place(scout, true))
    elseif not scout.current_order or bot.sees(goal) and bot.distance(scout, goal) < 12 then
        scouting.give_up(goal)
        goal = scouting.next_place(scout, true)
    end
    if scout and goal ~= state.scout_goal then
        scout:order("move", {point = goal})
        state.scout_goal, state.sent[scout] = goal, nil
    end
end

return scouting
