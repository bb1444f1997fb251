-- A player is out when their last keep falls, or when they resign. The last team with a player left wins.

---@param player integer
---@return boolean
local function has_keep(player)
    for _, keep in ipairs(game.find({type = "keep", owner = player})) do
        if keep.built >= 1 and keep.health.left > 0 then
            return true
        end
    end
    return false
end

-- In a row before the keep's door, where none is hidden behind it.
game.on("start", function()
    for _, keep in ipairs(game.find({type = "keep"})) do
        local peasants = game.find({type = "peasant", owner = keep.owner, near = keep, radius = 16})
        for index, peasant in ipairs(peasants) do
            peasant.position = {x = keep.position.x + 1.6 * (index - (#peasants + 1) / 2), z = keep.position.z + 6.5}
        end
    end
end)

game.on("died", function(event)
    if event.type == "keep" and not has_keep(event.player) then
        game.defeat(event.player)
    end
end)

game.define_order("resign", {
    scope = "player",
    start = function(order)
        game.defeat(order.player)
    end,
})

-- While others fight on, what the loser leaves must not shoot at them or stand in their way.
game.on("defeated", function(event)
    game.say(game.player(event.player).player.name .. " is defeated.")
    if not game.winner then
        for _, entity in ipairs(game.find({owner = event.player, has = "health"})) do
            entity:kill()
        end
    end
end)
