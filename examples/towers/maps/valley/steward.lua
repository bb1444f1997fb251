-- This map's own script. A steward builds a maze here, as under `muster sim`, until the player gives an order.
local players = require("scripts.players")

local SECONDS_BEFORE_WORK = 7
local SECONDS_BETWEEN_STEPS = 0.25

-- Three walls across the field, each with its gap at the other end from the last. A letter is a square of two
-- metres: "#" is a wall, "c" a crossbow and "f" a frost tower.
local COLUMNS = {
    {x = 59, squares = "###c#c# "},
    {x = 63, squares = " #cfc###"},
    {x = 67, squares = "###cfc# "},
}
local TYPES = {["#"] = "wall", c = "crossbow", f = "frost"}
local FIRST_Z = 41

local PLAN = {}
for _, column in ipairs(COLUMNS) do
    for row, letter in column.squares:gmatch("()(%S)") do
        table.insert(PLAN, {name = TYPES[letter], point = {x = column.x, z = FIRST_Z + 2 * (row - 1)}})
    end
end

-- False once the whole plan stands.
local function build_next()
    for _, step in ipairs(PLAN) do
        if #game.find({near = step.point, radius = 0.5, type = "building"}) == 0 then
            if game.can_make(players.defender, step.name, step.point) then
                game.order(players.defender, "place", step)
            end
            return true
        end
    end
    return false
end

local function upgrade_next()
    for _, tower in ipairs(game.find({has = "upgrades", near = game.named("field")})) do
        local better = tower.upgrades[1]
        if tower.built == 1 and #tower.queue == 0 and game.can_make(players.defender, better) then
            tower:order("upgrade", {name = better})
            return
        end
    end
end

game.define_timer("steward", function()
    state.steward_at_work = true
    if not build_next() then
        upgrade_next()
    end
    state.steward_at_work = false
    state.steward = game.after(SECONDS_BETWEEN_STEPS, "steward")
end)

game.on("start", function()
    state.steward = game.after(SECONDS_BEFORE_WORK, "steward")
end)

game.hook("order", function(order)
    if order.player == players.defender and not state.steward_at_work then
        game.cancel_timer(state.steward)
    end
end)
