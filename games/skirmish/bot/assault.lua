-- Leads an army that is on the attack: it marches together, fights what it meets, and then goes for the keep.

local foes = require("bot.foes")
local level = require("bot.levels")
local places = require("bot.places")
local scouting = require("bot.scouting")
local tactics = require("bot.tactics")

local assault = {}

local FIELD = 30 -- how far round itself it looks

-- The nearest keep; or else any building, which a keep may lie behind; or else any unit.
---@param from Point
---@return BotEntity?
function assault.choose_target(from)
    for _, name in ipairs({"keep", "building", "unit"}) do
        for _, entity in ipairs(bot.find({side = "enemy", type = name, near = from})) do
            if not bot.defeated(entity.owner) and entity.type ~= "wall" then
                return entity
            end
        end
    end
end

---@param units BotEntity[]
---@param centre Point
local function search(units, centre)
    local goal = state.search_goal
    if not goal or bot.sees(goal) then
        goal = scouting.next_place(centre, false)
    end
    if tactics.send(units, "attack_move", goal) > #units / 2 and goal == state.search_goal then
        scouting.give_up(goal)
        goal = nil
    end
    state.search_goal = goal
end

---@param centre Point
---@return boolean
local function is_outmatched(centre)
    local near = {near = centre, radius = FIELD, has = "weapons"}
    local strengths = {}
    for _, side in ipairs({"own", "ally", "enemy"}) do
        near.side = side
        strengths[side] = foes.strength_of(bot.find(near))
    end
    return strengths.enemy > 1.35 * (strengths.own + strengths.ally)
end

-- False if it should fall back.
---@param army BotEntity[]
---@param centre Point
---@param may_retreat boolean
---@return boolean
function assault.lead(army, centre, may_retreat)
    local units, stragglers = tactics.near(army, centre, FIELD)
    local target = assault.choose_target(centre)
    local is_nearly_won = target and target.type == "keep" and target.health < 0.2
        and bot.distance(target, centre) < FIELD
    if may_retreat and level.is_wary and not is_nearly_won and is_outmatched(centre) then
        return false
    end
    tactics.send(stragglers, "attack_move", centre)
    local defenders = bot.find({side = "enemy", type = "soldier", near = centre, radius = FIELD})
    local fort = bot.find({side = "enemy", type = "building", has = "weapons", near = centre, radius = FIELD + 6})[1]
    local catapults, troops = tactics.split(units, "catapult")
    if is_nearly_won then
        tactics.attack(units, target)
    elseif defenders[1] and (not fort or #defenders * 8 > #units) then
        tactics.send(fort and troops or units, "attack_move", defenders[1].position)
        tactics.attack(fort and catapults or {}, fort)
    elseif fort then
        -- Arrows do little to stone, so the archers see to whoever comes out.
        local archers, rest = tactics.split(units, "archer")
        local prey = defenders[1] or bot.find({side = "enemy", type = "unit", near = centre, radius = FIELD})[1]
        tactics.attack(prey and rest or units, fort)
        tactics.send(prey and archers or {}, "attack_move", prey and prey.position)
    elseif target then
        local is_far = bot.distance(centre, target) > FIELD
        tactics.send(units, "attack_move", places.towards(target, centre, 1), is_far and "box" or nil)
    else
        search(units, centre)
    end
    return true
end

-- Rides at peasants who work far from a keep, and gives whether there is still a chance of that.
---@param units BotEntity[]
---@return boolean
function assault.raid(units)
    local centre = tactics.centre(units)
    local guards = bot.find({side = "enemy", has = "weapons", near = centre, radius = 20})
    if foes.strength_of(guards) > foes.strength_of(units) then
        return false
    end
    local keeps = bot.find({side = "enemy", type = "keep"})
    for _, name in ipairs({"peasant", "storehouse"}) do
        for _, prey in ipairs(bot.find({side = "enemy", type = name, near = centre})) do
            local is_exposed = select(2, places.nearest(keeps, prey)) > 22
            if is_exposed and (name == "peasant" or bot.distance(prey, centre) > 10) then
                tactics.send(units, "attack_move", prey.position)
                return true
            end
        end
    end
    return false
end

return assault
