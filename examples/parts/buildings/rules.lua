-- Buildings: a worker lays a site, pays for it and builds it; then it trains another worker.

---@param worker Entity
---@param point Point
local function build_hut(worker, point)
    -- A script's order is checked as a player's is: for the price, the ground and whatever is in the way.
    local is_taken, reason = worker:order("build", {name = "hut", point = point})
    if not is_taken then
        game.say("No hut: " .. reason)
    end
end

game.on("start", function()
    build_hut(game.find({type = "worker"})[1], {x = 38, z = 30})
end)

game.on("placed", function(event)
    game.say(("A site is laid, with %.0f health"):format(event.entity.health.left))
end)

game.on("built", function(event)
    game.say(("The hut is finished, with %.0f health"):format(event.entity.health.left))
    event.entity:order("train", {name = "worker"})
end)

-- By now 30 wood is left, which is too little.
game.on("trained", function(event)
    game.say("A worker is trained")
    build_hut(event.entity, {x = 26, z = 30})
end)
