-- The engine's own "place" and "upgrade" orders do the building. This adds where they may, and selling.

local RESALE_SHARE = 0.75
local CLOSES_THE_WAY = "That would close the way"

-- The player may make the way as long as they like, but may not close it, nor wall a raider in.
game.hook("placement", function(plot)
    if not game.named("field"):contains(plot.point) then
        return "Build on the field"
    end
    local starts = game.find({has = "raider"})
    table.insert(starts, game.named("lair"))
    local query = {type = plot.type, point = plot.point, mover = "brute", from = starts, to = game.named("gate")}
    if game.would_cut(query) then
        return CLOSES_THE_WAY
    end
end)

-- A hook runs only within a tick, so the ghost asks by an order and reads the answer from the player.
game.define_order("survey", {
    scope = "player",
    needs = "point",
    start = function(order)
        local _, refusal = game.can_make(order.player, "wall", order.point) -- all that is built has a wall's footprint
        game.player(order.player).survey = {x = order.point.x, z = order.point.z, closes = refusal == CLOSES_THE_WAY}
    end,
})

-- A building remembers part of all that was paid for it.
local function add_to_resale(event)
    local building = event.entity
    building.resale.gold = building.resale.gold + RESALE_SHARE * building.recipe.cost.gold
end

game.on("placed", add_to_resale)
game.on("upgraded", add_to_resale)

game.define_order("sell", {
    scope = "instant",
    has = "resale",
    check = function(order)
        if #order.entity.queue > 0 then
            return "Wait for the upgrade"
        end
    end,
    start = function(order)
        game.add_stock(order.player, "gold", order.entity.resale.gold)
        order.entity:remove()
    end,
})
