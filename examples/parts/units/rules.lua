-- Units: spawning them, giving them the orders that a player gives, and hearing what becomes of them.
local BLUE, RED = 1, 2

game.on("start", function()
    local scout = game.spawn("scout", BLUE, {x = 20, z = 42})
    scout:order("move", {point = {x = 44, z = 42}})

    -- One order moves a whole group, in formation. A queued order waits for the one before it.
    local squad = {}
    for place = 1, 4 do
        squad[place] = game.spawn("soldier", BLUE, {x = 20, z = 26 + 2 * place})
    end
    game.order(squad, "move", {point = {x = 28, z = 31}, name = "line"})
    game.order(squad, "attack_move", {point = {x = 44, z = 31}, queued = true})

    game.spawn("soldier", RED, {x = 44, z = 31})
end)

-- A unit is idle when it has run out of orders.
game.on("idle", function(event)
    if event.entity:is("scout") then
        game.say(("The scout has reached x = %.0f"):format(event.entity.position.x))
    end
end)

game.on("died", function(event)
    game.say(("A %s of player %d fell to player %d"):format(event.type, event.player, event.other.owner))
end)
