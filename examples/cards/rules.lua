-- A game of tricks. A card is a number from 1 to 27: nine ranks in each of three suits.
local RANKS, SUITS, HAND = 9, 3, 5
local PERSON, DEALER = 1, 2
local SECONDS_TO_DEAL, SECONDS_TO_THINK, SECONDS_TO_LOOK = 0.15, 0.8, 1.2
local MOST_SHUFFLES = 500

local function suit(card)
    return (card - 1) // RANKS
end

local function rank(card)
    return (card - 1) % RANKS + 1
end

local function baize()
    return game.player(0).baize
end

local function hand(player)
    return game.player(player).hand.cards
end

local function pass_turn(player)
    baize().turn = player
    if player == DEALER then
        game.after(SECONDS_TO_THINK, "dealer")
    end
end

game.on("start", function()
    game.player(0).baize = {leader = PERSON, held = {0, 0}, taken = {0, 0}, scores = {0, 0}}
end)

-- The HUD says how often to shuffle, so that two games with one seed differ.
game.define_order("shuffle", {
    scope = "player",
    start = function(order)
        if state.deck then
            return
        end
        for _ = 0, order.amount % MOST_SHUFFLES do
            state.deck = {}
            for card = 1, RANKS * SUITS do
                table.insert(state.deck, math.random(card), card)
            end
        end
        table.remove(state.deck) -- so that both get as many
        baize().stock = #state.deck
        game.after(SECONDS_TO_DEAL, "deal")
    end,
})

-- One card at a time, until both hands are full or the deck is out.
game.define_timer("deal", function()
    local leader = baize().leader
    local player = #hand(3 - leader) < #hand(leader) and 3 - leader or leader
    if #state.deck > 0 and #hand(player) < HAND then
        hand(player)[#hand(player) + 1] = table.remove(state.deck)
        baize().stock = #state.deck
        baize().held[player] = #hand(player)
        game.after(SECONDS_TO_DEAL, "deal")
    elseif #hand(leader) > 0 then
        pass_turn(leader)
    else
        local scores = baize().scores
        game.win(scores[leader] >= scores[3 - leader] and leader or 3 - leader)
    end
end)

---@return string? reason
local function refuse(player, card)
    local led, is_held, can_follow = baize().trick[1], false, false
    for _, held in ipairs(hand(player)) do
        is_held = is_held or held == card
        can_follow = can_follow or (led ~= nil and suit(held) == suit(led))
    end
    if baize().turn ~= player or not is_held then
        return is_held and "It is not your turn" or "You do not hold that card"
    end
    return can_follow and suit(card) ~= suit(led) and "You must follow suit" or nil
end

local function beats(card, led)
    return suit(card) == suit(led) and card > led
end

game.define_order("play", {
    scope = "player",
    check = function(order)
        return refuse(order.player, order.amount)
    end,
    start = function(order)
        local cards, trick = hand(order.player), baize().trick
        for index = #cards, 1, -1 do
            if cards[index] == order.amount then
                cards[index] = nil
            end
        end
        baize().held[order.player] = #cards
        trick[#trick + 1] = order.amount
        pass_turn(#trick == 1 and 3 - order.player or 0)
        if #trick == 2 then
            game.after(SECONDS_TO_LOOK, "score")
        end
    end,
})

game.define_timer("score", function()
    local cloth = baize()
    local led, answer = cloth.trick[1], cloth.trick[2]
    local winner = beats(answer, led) and 3 - cloth.leader or cloth.leader
    cloth.scores[winner] = cloth.scores[winner] + rank(led) + rank(answer)
    cloth.taken[winner] = cloth.taken[winner] + 2
    cloth.trick, cloth.leader, cloth.last_winner = {}, winner, winner
    game.after(SECONDS_TO_DEAL, "deal")
end)

-- The dealer leads its highest card. It answers with its lowest that wins, or else its lowest.
game.define_timer("dealer", function()
    local led, best, most = baize().trick[1], nil, -math.huge
    for _, card in ipairs(hand(DEALER)) do
        local worth = not led and rank(card) or (beats(card, led) and RANKS or 0) - rank(card)
        if worth > most and not refuse(DEALER, card) then
            best, most = card, worth
        end
    end
    game.order(DEALER, "play", {amount = best})
end)
