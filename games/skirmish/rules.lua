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

-- In a row on the keep's inland side, where the camera sees them all.
game.on("start", function()
    for _, keep in ipairs(game.find({type = "keep"})) do
        local peasants = game.find({type = "peasant", owner = keep.owner, near = keep, radius = 16})
        local x = keep.position.x + (keep.position.x < game.size.x / 2 and 6.5 or -6.5)
        for index, peasant in ipairs(peasants) do
            peasant.position = {x = x, z = keep.position.z + 1.6 * (index - (#peasants + 1) / 2)}
        end
    end
end)

-- Even sides could trade armies for ever, so in a long match one won fight comes to be enough.
game.define_timer("crumble", function()
    game.say("The war drags on, and the mortar crumbles. All buildings have half the health they had.")
    for player = 1, game.player_count do
        game.player(player):add_modifier({stat = "health.most", multiply = 0.5, types = {"building"}})
    end
end)

game.on("start", function()
    game.after(25 * 60, "crumble")
    game.after(35 * 60, "crumble")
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
    if not game.winner then
        for _, entity in ipairs(game.find({owner = event.player, has = "health"})) do
            entity:kill()
        end
    end
end)
