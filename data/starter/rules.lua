-- The rules of the game. Save this file during a match, and they change at once.

game.on("start", function()
    game.say("Send your peasants to the gold, raise an army, and bring down the other keep.")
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
