-- News: a list at the left that a click or a key jumps to, what the game says, and why an order was refused.
local cues = require("hud.cues")
local icons = require("hud.icons")
local labels = require("hud.labels")
local options = require("hud.options")
local style = require("hud.style")
local ui = require("ui")

local alerts = {}

---@class Alert
---@field text string
---@field icon string
---@field point? WorldPoint
---@field is_urgent? boolean
---@field age? number
---@field count? integer

---@type Alert[] newest first
alerts.recent = {}

local MOST_SHOWN, SHOWN_SECONDS, FADING_SECONDS = 5, 8, 0.6
local REFUSAL_SECONDS, MESSAGE_SECONDS = 2.5, 6
local SAME_FIGHT_METRES, SAME_FIGHT_SECONDS, MOST_BLOWS = 40, 15, 16

local refusal, messages, fights = nil, {}, {}
local jumps = 0 -- presses since the last alert

---@param alert Alert
function alerts.add(alert)
    alert.age, alert.count = 0, 1
    for index, old in ipairs(alerts.recent) do
        if old.text == alert.text and old.age < SHOWN_SECONDS and not alert.is_urgent then
            alert.count = table.remove(alerts.recent, index).count + 1
            break
        end
    end
    table.insert(alerts.recent, 1, alert)
    alerts.recent[MOST_SHOWN + 1] = nil
    jumps = 0
end

---@param text string
function alerts.refuse(text)
    refusal = {text = text, age = 0}
    cues.emit("refuse")
end

---Shows it as it does what the rules say.
---@param text string
function alerts.say(text)
    messages[#messages + 1] = {text = text, age = 0}
    cues.emit("message")
end

local function is_new_fight(point, now)
    for index = #fights, 1, -1 do
        local fight = fights[index]
        if math.abs(now - fight.time) > SAME_FIGHT_SECONDS then
            table.remove(fights, index)
        elseif math.abs(fight.x - point.x) + math.abs(fight.z - point.z) < SAME_FIGHT_METRES then
            fight.time = now
            return false
        end
    end
    fights[#fights + 1] = {x = point.x, z = point.z, time = now}
    return true
end

local function hear_blows(status)
    for _, event in ipairs(match.events("damaged", status.player, MOST_BLOWS)) do
        local attacker = match.entity(event.other)
        if event.type and not (attacker and attacker.owner == status.player) and #fights < MOST_SHOWN + 1
            and is_new_fight(event.point, status.seconds) then
            local text = tr("{1} under attack!", labels.name("type", event.type))
            alerts.add({text = text, icon = "alarm", point = event.point, is_urgent = true})
            cues.emit("alert", event.type)
        end
    end
    if fights[1] and math.abs(status.seconds - fights[1].time) > SAME_FIGHT_SECONDS then
        table.remove(fights, 1)
    end
end

local NEWS = {
    {event = "built", text = "{1} is built"},
    {event = "trained", text = "{1} is ready"},
    {event = "upgraded", text = "Upgraded to {1}"},
    {event = "researched", text = "{1} is researched"},
    {event = "overpopulated", text = "More housing is needed", icon = "population"},
}

local function hear_news(status)
    for _, news in ipairs(NEWS) do
        local is_wanted = not options.alerts or options.alerts[news.event] ~= false
        for _, event in ipairs(is_wanted and match.events(news.event, status.player) or {}) do
            local name = event.name == "researched" and event.detail or event.type or ""
            local text = tr(news.text, labels.name("type", name))
            alerts.add({text = text, icon = news.icon or "done", point = event.entity and event.point})
            cues.emit(event.name, name)
        end
    end
    for _, event in ipairs(match.events("refused", status.player, 1)) do
        alerts.refuse(labels.refusal(event.detail or ""))
    end
end

local function hear(status)
    if not status.watching then
        hear_blows(status)
        hear_news(status)
    end
    for _, event in ipairs(match.events("defeated")) do
        local player = match.player(event.player)
        if player then
            alerts.add({text = tr("{1} is defeated", player.name), icon = "rally"})
        end
    end
    for _, event in ipairs(match.events("message")) do
        alerts.say(tr(event.detail or ""))
    end
    while #messages > 3 or (messages[1] and messages[1].age > MESSAGE_SECONDS) do
        table.remove(messages, 1)
    end
end

local function jump()
    for _ = 1, #alerts.recent do
        local alert = alerts.recent[jumps % #alerts.recent + 1]
        jumps = jumps + 1
        if alert.point then
            return camera.set(alert.point)
        end
    end
end

local function fade(age, seconds)
    return draw.opacity(math.max(0, math.min((seconds - age) / FADING_SECONDS, 1)))
end

local function draw_alert(alert, y)
    local text = alert.count > 1 and tr("{1} ({2})", alert.text, alert.count) or alert.text
    local font = {size = 15, anchor = "middle", colour = style.text, fit = 300}
    local box = ui.box(style.margin, y, draw.measure(text, font) + 46, 28)
    local opacity = fade(alert.age, SHOWN_SECONDS)
    local colour = alert.is_urgent and "#5a1612e0" or "#11141ad0"
    draw.rectangle(box.x, y, box.width, box.height, {colour = colour, radius = 6})
    icons.draw(alert.icon, box.x + 17, y + 14, 18)
    draw.text(text, box.x + 34, y + 14, font)
    draw.opacity(opacity)
    if alert.point then
        input.cover(box:unpack())
        if ui.area(box) then
            camera.set(alert.point)
        end
    end
end

local function draw_line(line, y, seconds, colour)
    local font = {size = 18, font = "bold", align = "centre", colour = colour, wrap = 620}
    local middle = draw.size() / 2
    local width, height = draw.measure(line.text, font)
    local opacity = fade(line.age, seconds)
    draw.rectangle(middle - width / 2 - 14, y - 5, width + 28, height + 10, {colour = "#11141ac8", radius = 8})
    draw.text(line.text, middle, y, font)
    draw.opacity(opacity)
    return height + 14
end

---@param hud Hud
function alerts.frame(hud)
    hear(hud.status)
    if keys.take("alert") then
        jump()
    end
    local y = (hud.top or 0) + style.margin
    for _, alert in ipairs(alerts.recent) do
        if alert.age < SHOWN_SECONDS then
            draw_alert(alert, y)
            y = y + 32
        end
        alert.age = alert.age + hud.elapsed
    end
    y = 110
    for _, message in ipairs(messages) do
        y = y + draw_line(message, y, MESSAGE_SECONDS, style.text)
        message.age = message.age + hud.elapsed
    end
    if refusal and refusal.age < REFUSAL_SECONDS then
        draw_line(refusal, select(2, draw.size()) - 222, REFUSAL_SECONDS, style.bad)
        refusal.age = refusal.age + hud.elapsed
    end
end

return alerts
