-- The card table. The rules say where each card belongs, and here each one glides there.
local alerts = require("hud.alerts")
local card = require("card")
local theme = require("theme")
local ui = require("ui")

local screen = {}

local PERSON, DEALER = 1, 2
local DECK = {x = -5.6, z = 0}
local PILES = {{x = 5.6, z = 1.4}, {x = 5.6, z = -1.4}}
local ROWS = {3.2, -3.2} -- of each hand
local STACKED = 0.03
local PLAYED_WITHIN = 1.9 -- of the middle line

function screen:open()
    self.poses = {} -- by card; the dealer's hidden ones by their place, from -1 down
    match.order("shuffle", {amount = math.random(1000)})
    camera.set_limits({least_distance = 4, most_distance = 30, field_of_view = 35})
    camera.set({x = 0, z = 0.9, azimuth = 0, inclination = 60, distance = 16.5}, true)
end

local function draw_table()
    world.model({model = "cube", at = {x = 0, y = -3, z = 0}, scale = {x = 90, y = 0.1, z = 90}, colour = "#2b2320"})
    world.model({model = "cube", at = {x = 0, y = -0.6, z = 0}, scale = {x = 16, y = 0.56, z = 10.6},
        colour = "#70431f"})
    world.model({model = "cube", at = {x = 0, y = -0.1, z = 0}, scale = {x = 15, y = 0.1, z = 9.6}, colour = "#1d6b41"})
end

local function draw_pile(place, count)
    for index = 1, count do
        card.draw({x = place.x, y = (index - 1) * STACKED, z = place.z, yaw = index * 37 % 9 - 4})
    end
end

-- A card that is new to the table comes `from` there.
function screen:glide(key, goal, from)
    local pose = self.poses[key] or {x = from.x, y = 0.6, z = from.z, yaw = 0}
    for part, wanted in pairs(goal) do
        pose[part] = pose[part] + (wanted - pose[part]) * (1 - math.exp(-12 * self.elapsed))
    end
    self.poses[key], self.placed[key] = pose, true
    return pose
end

local function place_in_hand(index, count, player)
    local offset = index - (count + 1) / 2
    local side = player == PERSON and 1 or -1
    return {x = 1.62 * offset, y = 0.02, z = ROWS[player] + side * 0.05 * offset ^ 2, yaw = -3.5 * offset * side}
end

local function may_play(number, hand, baize)
    local led = baize.trick[1]
    for _, held in ipairs(led and card.suit(number) ~= card.suit(led) and hand or {}) do
        if card.suit(held) == card.suit(led) then
            return false
        end
    end
    return baize.turn == PERSON
end

function screen:follow_pointer()
    local x, y, is_present = input.pointer()
    local pick = is_present and not input.covered() and world.pick(x, y) or {}
    local is_pressed, clicks = keys.pressed("select")
    self.hovered = not self.dragged and pick.model or nil
    self.point = pick.point or self.point
    if is_pressed and self.hovered and match.status().can_order then
        self.dragged, self.is_double = self.hovered, clicks > 1
    end
    if self.dragged and keys.take("cancel") then
        self.dragged = nil
    elseif self.dragged and not keys.held("select") then
        if self.is_double or self.point.z < PLAYED_WITHIN then
            match.order("play", {amount = self.dragged})
            self.dropped = {number = self.dragged, seconds = 0.4} -- it stays until the match has answered
        end
        self.dragged = nil
    end
    if self.dropped then
        self.dropped.seconds = self.dropped.seconds - self.elapsed
        self.dropped = self.dropped.seconds > 0 and self.dropped or nil
    end
end

function screen:draw_hand(hand, baize)
    table.sort(hand)
    for index, number in ipairs(hand) do
        local goal = place_in_hand(index, #hand, PERSON)
        if number == self.dragged then
            goal = {x = self.point.x, y = 0.5, z = self.point.z + 0.3, yaw = 0}
        elseif self.dropped and number == self.dropped.number then
            goal = {y = 0.2}
        elseif number == self.hovered then
            goal.y = 0.25
        end
        local is_barred = baize.turn == PERSON and not may_play(number, hand, baize)
        card.draw(self:glide(number, goal, DECK), number, {id = number, tint = is_barred and "#8c8c8c" or nil})
    end
end

function screen:draw_cards(baize, hand)
    self.placed = {}
    self:draw_hand(hand, baize)
    for index = 1, baize.held[DEALER] do
        card.draw(self:glide(-index, place_in_hand(index, baize.held[DEALER], DEALER), DECK))
    end
    for index, number in ipairs(baize.trick) do
        local goal = {x = 1.7 * index - 2.55, y = 0.02, z = 0, yaw = 14 - 9 * index}
        card.draw(self:glide(number, goal, {x = 0, z = ROWS[DEALER]}), number)
    end
    -- Cards that belong nowhere now were the last trick, and go to its winner.
    local pile = PILES[baize.last_winner]
    for key, pose in pairs(self.poses) do
        if self.placed[key] then
            self.placed[key] = nil
        elseif key > 0 and pile and math.abs(pose.x - pile.x) > 0.1 then
            card.draw(self:glide(key, {x = pile.x, y = 0.7, z = pile.z}), key)
        else
            self.poses[key] = nil
        end
    end
    draw_pile(DECK, baize.stock)
    for player, place in ipairs(PILES) do
        draw_pile(place, baize.taken[player])
    end
end

function screen:draw_words(baize)
    local box = ui.panel(ui.box(14, 14, 200, 112))
    for player, score in ipairs(baize.scores) do
        local row = box:top(28)
        local look = {size = 20, font = "bold", colour = baize.turn == player and theme.accent or theme.text}
        ui.label(row, tr(match.player(player).name), look)
        look.align = "right"
        ui.label(row, tostring(score), look)
    end
    ui.label(box, tr("Your best: {1}", profile.get("best", 0)), {size = 14, colour = theme.dim})
    local width, height = draw.size()
    draw.text(tr("The higher card of the suit that was led scores the pips of both."), width / 2, 24,
        {size = 17, align = "centre", colour = theme.text, shadow = true})
    local hint = self.hovered and card.name(self.hovered)
        or baize.turn == PERSON and tr(baize.trick[1] and "Follow suit if you can" or "Drag a card to the middle")
    draw.text(hint or "", width / 2, height - 34, {size = 20, font = "bold", align = "centre", shadow = true})
end

function screen:frame(elapsed)
    self.status, self.elapsed = match.status(), elapsed
    draw_table()
    local baize, hand = match.player(0).components.baize, match.player(PERSON).components.hand
    if not (baize and hand) then
        return
    end
    self:follow_pointer()
    if self.dragged then
        local colour = self.point.z < PLAYED_WITHIN and "#4cab74" or "#2b8253"
        world.model({model = "cube", at = {x = 0, y = 0, z = 0}, scale = {x = 5, y = 0.005, z = 3}, colour = colour})
    end
    self:draw_cards(baize, hand.cards)
    self:draw_words(baize)
    alerts.frame(self)
    if self.status.winner and self.status.can_order and baize.scores[PERSON] > profile.get("best", 0) then
        profile.set("best", baize.scores[PERSON])
    end
end

return screen
