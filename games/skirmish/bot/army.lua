-- Shares the soldiers between the guard at home, the attack and a raid, and decides when each sets out and returns.

local assault = require("bot.assault")
local foes = require("bot.foes")
local kinds = require("bot.kinds")
local level = require("bot.levels")
local places = require("bot.places")
local tactics = require("bot.tactics")

local army = {}

local DEFENDED = 24 -- metres round each building
local FULL_WAVE = 70
local RAIDERS = 3

state.squads = {} -- "attack", "raid" or "retreat" for each soldier that is not on guard
state.waves = 0
state.next_raid = level.first_attack
state.rallied = {}

---@param units BotEntity[]
---@param squad? string
local function enlist(units, squad)
    for _, unit in ipairs(units) do
        state.squads[unit] = squad
    end
end

---@param units BotEntity[]
---@return integer
local function room_of(units)
    local room = 0
    for _, unit in ipairs(units) do
        room = room + kinds[unit.type].room
    end
    return room
end

---@param own Census
---@param post Point
---@return table<string, BotEntity[]>
local function muster(own, post)
    local squads, kept = {guard = {}, attack = {}, raid = {}, retreat = {}}, {}
    for _, soldier in ipairs(own.soldiers) do
        local squad = state.squads[soldier]
        if squad == "retreat" and (bot.distance(soldier, post) < DEFENDED or bot.time > state.retreat_ends) then
            squad = nil
        end
        kept[soldier] = squad
        if soldier ~= state.scout then
            table.insert(squads[squad or "guard"], soldier)
        end
    end
    state.squads = kept
    return squads
end

-- Before the keep that is nearest the enemy. New soldiers come out on the side that leads there.
---@param own Census
---@return Point
local function choose_post(own)
    local threat = bot.find({side = "enemy", type = "keep", near = own.home})[1] or places.middle()
    local post = places.towards(places.nearest(own.keeps, threat) or own.home, threat, 15)
    if not state.post or bot.distance(post, state.post) > 8 then
        state.post, state.rallied = post, {}
    end
    for _, entity in ipairs(own.buildings) do
        if not state.rallied[entity] and entity.type ~= "keep" and kinds[entity.type].makes[1] then
            state.rallied[entity] = true
            entity:order("rally", {point = state.post})
        end
    end
    return state.post
end

-- The intruder nearest to home, and the strength of those with it.
---@param own Census
---@param side "own"|"ally"
---@return BotEntity?
---@return number
local function find_intruder(own, side)
    for _, enemy in ipairs(bot.find({side = "enemy", has = "weapons", near = own.home})) do
        local is_threat = enemy.seen and enemy.type ~= "keep" and (side == "own" or enemy.type ~= "peasant")
        local reach = enemy.type == "peasant" and DEFENDED / 2 or DEFENDED
        if is_threat and bot.find({side = side, type = "building", near = enemy, radius = reach})[1] then
            return enemy, foes.strength_of(bot.find({side = "enemy", has = "weapons", near = enemy, radius = DEFENDED}))
        end
    end
    return nil, 0
end

---@param units BotEntity[]
local function fall_back(units)
    enlist(units, "retreat")
    state.retreat_ends = bot.time + 40
end

-- Whether it reinforces an attack, and follows up an advantage. In the end even the easiest does.
---@return boolean
local function presses_on()
    local LATE = 1500
    return level.is_wary or bot.time > LATE
end

-- It waits for a wave of the right size, and not for ever: a war that stands still is ended by trying.
---@param own Census
---@param guard BotEntity[]
---@return boolean
local function is_ready(own, guard)
    local used, _, limit = bot.population()
    local room = room_of(guard)
    state.whim = state.whim or 0.85 + 0.3 * math.random()
    local waited = bot.time - math.max(state.last_wave or 0, level.first_attack)
    local wanted = math.min(level.first_wave + state.waves * level.wave_growth, FULL_WAVE) * state.whim
    if waited < 0 or room < 3 then
        return false
    end
    return used >= limit - 3 or waited > 420 or room >= wanted and not (level.is_wary and foes.outmatch(own))
        or presses_on() and state.waves > 0 and room >= 16 and own.strength > 2 * state.enemy_strength + 800
end

---@param own Census
---@param squads table<string, BotEntity[]>
local function send_out(own, squads)
    local guard, attack = squads.guard, squads.attack
    if not attack[1] and is_ready(own, guard) then
        enlist(guard, "attack")
        state.waves, state.last_wave, state.whim = state.waves + 1, bot.time, nil
    elseif attack[1] and presses_on() and room_of(guard) >= 10 then
        enlist(guard, "attack")
    elseif level.raids and not attack[1] and not squads.raid[1] and bot.time > state.next_raid then
        local knights = tactics.split(guard, "knight")
        if #knights >= RAIDERS then
            enlist(table.move(knights, 1, RAIDERS, 1, {}), "raid")
            state.next_raid = bot.time + 120
        end
    end
end

---@param own Census
function army.command(own)
    if not bot.size then
        return
    end
    local post = choose_post(own)
    local squads = muster(own, post)
    local intruder, danger = find_intruder(own, "own")
    if intruder then
        tactics.send(squads.guard, "attack_move", intruder.position)
    else
        intruder = level.is_wary and #squads.guard >= 6 and find_intruder(own, "ally")
        tactics.send(squads.guard, "attack_move", intruder and intruder.position or post)
        send_out(own, squads)
    end
    if squads.attack[1] then
        local centre = tactics.centre(squads.attack)
        local target = assault.choose_target(centre)
        local is_needed = danger > foes.strength_of(squads.guard) + 400
            and not (target and bot.distance(centre, target) < 30 and target.health < 0.6)
        if is_needed then
            enlist(squads.attack, nil)
        elseif not assault.lead(squads.attack, centre, bot.distance(centre, post) > 2 * DEFENDED) then
            fall_back(squads.attack)
        end
    end
    if squads.raid[1] and not assault.raid(squads.raid) then
        fall_back(squads.raid)
    end
    tactics.send(squads.retreat, "move", post)
end

return army
