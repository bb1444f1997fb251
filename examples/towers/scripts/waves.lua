-- Raiders come from the lair in waves, and walk to the gate by whatever way is left open.
local players = require("scripts.players")

local WAVES = {
    {type = "imp", count = 6, toughness = 1},
    {type = "imp", count = 10, toughness = 1.3},
    {type = "runner", count = 12, toughness = 1.5},
    {type = "brute", count = 4, toughness = 1.2},
    {type = "imp", count = 18, toughness = 3.5},
    {type = "runner", count = 20, toughness = 5},
    {type = "imp", count = 24, toughness = 8},
    {type = "brute", count = 10, toughness = 5},
}

local SECONDS_BEFORE_WAVE = 8
local SECONDS_TO_SETTLE_IN, SECONDS_TO_THINK = 90, 25
local SECONDS_BETWEEN_RAIDERS = 0.7
local GOLD_FOR_WAVE = 30

-- What changes is in the defender's `campaign`, which is saved with the match and which the HUD reads.
local function campaign()
    return game.player(players.defender).campaign
end

local function await_wave(seconds)
    local coming = WAVES[campaign().wave + 1]
    campaign().next_type = coming.type
    campaign().next_count = coming.count
    campaign().next_at = game.time + seconds
    state.wave_timer = game.after(seconds, "begin_wave")
end

game.on("start", function()
    campaign().waves = #WAVES
    game.say("Build a maze that keeps the horde from the keep.")
    await_wave(SECONDS_BEFORE_WAVE)
end)

-- The HUD gives this as it opens, since a person needs longer to think than the steward does.
game.define_order("take_command", {
    scope = "player",
    start = function()
        if not state.is_commanded and game.cancel_timer(state.wave_timer) then
            await_wave(SECONDS_TO_SETTLE_IN)
        end
        state.is_commanded = true
    end,
})

game.define_order("call_wave", {
    scope = "player",
    check = function()
        return campaign().raiders_left == 0 and campaign().wave < #WAVES or "A wave is here already"
    end,
    start = function()
        game.cancel_timer(state.wave_timer)
        await_wave(0)
    end,
})

game.define_timer("begin_wave", function()
    campaign().wave = campaign().wave + 1
    local wave = WAVES[campaign().wave]
    campaign().raiders_left = wave.count
    game.say(("Wave %d of %d: %d %ss"):format(campaign().wave, #WAVES, wave.count, wave.type))
    for place = 1, wave.count do
        game.after(place * SECONDS_BETWEEN_RAIDERS, "send_raider")
    end
end)

game.define_timer("send_raider", function()
    local wave = WAVES[campaign().wave]
    local lair = game.named("lair").position
    local raider = game.spawn(wave.type, players.horde, {x = lair.x, z = lair.z + math.random() - 0.5}, 90)
    raider:add_modifier({stat = "health.most", multiply = wave.toughness})
    raider:order("move", {point = game.named("gate")})
end)

game.on("died", function(event)
    local raider = event.entity.raider
    if raider then
        game.add_stock(players.defender, "gold", raider.bounty)
    end
end)

game.on("entered", function(event)
    local raider = event.entity.raider
    if not raider or event.detail ~= "gate" then
        return
    end
    game.add_stock(players.defender, "lives", -raider.harm)
    event.entity:remove()
    if game.stock(players.defender, "lives") == 0 and not game.winner then
        game.say("The keep has fallen.")
        game.win(players.horde)
    end
end)

-- A raider is removed whether it died or got through.
game.on("removed", function(event)
    if not event.entity.raider then
        return
    end
    campaign().raiders_left = campaign().raiders_left - 1
    if campaign().raiders_left > 0 or game.winner then
        return
    end
    if campaign().wave == #WAVES then
        game.say(("The valley is safe, with %d lives left."):format(game.stock(players.defender, "lives")))
        game.win(players.defender)
    else
        game.add_stock(players.defender, "gold", GOLD_FOR_WAVE)
        await_wave(state.is_commanded and SECONDS_TO_THINK or SECONDS_BEFORE_WAVE)
    end
end)
