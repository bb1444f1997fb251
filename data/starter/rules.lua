-- The rules of the game. Save this file during a match, and they change at once.

game.on("start", function()
    game.say("Send your peasants to the gold, raise an army, and bring down the other keep.")

    -- Line everyone up beside their keep, on the side towards the middle of the map.
    for _, keep in ipairs(game.find({type = "keep"})) do
        local x = keep.position.x + (keep.position.x < game.size.x / 2 and 7 or -7)
        for index, unit in ipairs(game.find({type = "unit", owner = keep.owner})) do
            unit.position = {x = x, z = keep.position.z + 2 * index - 6}
        end
    end
end)

-- When only one side is left, it wins.
game.on("died", function(event)
    if event.type == "keep" then
        game.defeat(event.player)
    end
end)

-- `bounty` is a component of this game's own: game.json declares it, and types.json gives it to units.
game.on("died", function(event)
    local bounty, killer = event.entity.bounty, event.other
    if bounty and killer and killer.exists then
        game.add_stock(killer.owner, "gold", bounty.gold)
    end
end)

-- The pause menu gives this order.
game.define_order("resign", {
    scope = "player",
    start = function(order)
        game.defeat(order.player)
    end,
})
