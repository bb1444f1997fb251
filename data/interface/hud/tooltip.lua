-- Costs, and the card that explains a command.
local icons = require("hud.icons")
local labels = require("hud.labels")
local style = require("hud.style")
local ui = require("ui")

local tooltip = {}

local WIDTH, PADDING = 290, 12

---@alias Price {icon: string, text: string, short: boolean?}[]

---What a type costs, in the order of the game's resources.
---@param offer? Offer
---@param count? integer
---@return Price
function tooltip.price(offer, count)
    local price = {}
    for _, held in ipairs(offer and match.stock() or {}) do
        local amount = (offer.cost[held.resource] or 0) * (count or 1)
        if amount > 0 then
            price[#price + 1] = {icon = held.resource, text = labels.number(amount), short = held.amount < amount}
        end
    end
    return price
end

---In one row, whose middle is at y.
---@param price Price
---@param x number
---@param y number
---@param size number
---@param centred? boolean
function tooltip.draw_price(price, x, y, size, centred)
    local font = {size = size, font = "bold", anchor = "middle", shadow = true}
    local gap, icon = 0.55 * size, 1.25 * size
    for _, part in ipairs(centred and price or {}) do
        x = x - (icon + draw.measure(part.text, font) + gap) / 2
    end
    x = x + (centred and gap / 2 or 0)
    for _, part in ipairs(price) do
        icons.draw(part.icon, x + size / 2, y, size * 1.05)
        font.colour = part.short and style.bad or style.text
        x = x + icon + draw.text(part.text, x + icon, y, font) + gap
    end
end

---@class Tip
---@field title string
---@field key? string
---@field text? string
---@field price? Price
---@field refusal? string

---The tip for making a type: its price, with the room and the time that it takes.
---@param name string
---@return Tip
function tooltip.of_type(name)
    local offer = match.offer(name)
    local price = tooltip.price(offer)
    if offer and offer.population > 0 then
        price[#price + 1] = {icon = "population", text = tostring(offer.population)}
    end
    if offer and offer.seconds > 0 then
        price[#price + 1] = {icon = "time", text = tr("{1} s", labels.number(offer.seconds))}
    end
    return {
        title = labels.name("type", name),
        text = labels.description("type", name),
        price = price,
        refusal = offer and offer.refusal and labels.refusal(offer.refusal),
    }
end

local function draw_tip(tip, x, y, is_below)
    local body = {size = 14, colour = style.dim, wrap = WIDTH - 2 * PADDING}
    local warning = {size = 14, colour = style.bad, wrap = body.wrap}
    local has_price = tip.price and #tip.price > 0
    local text_height = tip.text and select(2, draw.measure(tip.text, body)) + 4 or 0
    local refusal_height = tip.refusal and select(2, draw.measure(tip.refusal, warning)) + 4 or 0
    local height = 2 * PADDING + 20 + (has_price and 24 or 0) + text_height + refusal_height
    x = math.max(style.margin, math.min(x - WIDTH / 2, draw.size() - WIDTH - style.margin))
    local box = ui.box(x, is_below and y + 6 or y - height - 6, WIDTH, height)
    draw.rectangle(box.x, box.y, WIDTH, height, {colour = "#11141af2", outline = "#a08a58", radius = 6})
    x, y = box.x + PADDING, box.y + PADDING - 3
    draw.text(tip.title, x, y, {size = 17, font = "bold", colour = style.text, fit = WIDTH - 70})
    if tip.key then
        style.tag(tip.key, box.x + WIDTH - PADDING, y + 2, {right = true, size = 14})
    end
    y = y + 25
    if has_price then
        tooltip.draw_price(tip.price, x, y + 10, 14)
        y = y + 24
    end
    if tip.text then
        draw.text(tip.text, x, y, body)
    end
    if tip.refusal then
        draw.text(tip.refusal, x, y + text_height, warning)
    end
end

---Shows it over everything else, just above or below a box.
---@param tip Tip
---@param box Box
function tooltip.show(tip, box)
    local is_below = box.y < 200
    screens.later(function()
        draw_tip(tip, box.x + box.width / 2, is_below and box.y + box.height or box.y, is_below)
    end)
end

return tooltip
