-- The bar at the top left: the player's stock and population or, for someone watching, every player's.
local icons = require("hud.icons")
local labels = require("hud.labels")
local style = require("hud.style")
local tooltip = require("hud.tooltip")
local ui = require("ui")

local resources = {}

local HEIGHT, ROW, NAME_WIDTH, AMOUNT_WIDTH = 38, 26, 130, 84
local ROUNDING = 0.01

local function whole(amount)
    return ("%.0f"):format((amount + ROUNDING) // 1)
end

local function entries_of(status)
    local entries = {}
    for index, held in ipairs(match.stock()) do
        entries[index] = {
            icon = held.resource,
            text = held.cap and whole(held.amount) .. " / " .. whole(held.cap) or whole(held.amount),
            title = labels.name("resource", held.resource),
            about = labels.description("resource", held.resource),
        }
    end
    if status.population > 0 or status.housing > 0 then
        entries[#entries + 1] = {
            icon = "population",
            text = status.population .. (status.housing > 0 and " / " .. status.housing or ""),
            is_full = status.housing > 0 and status.population >= status.housing,
            title = tr("Population"),
            about = tr("Training waits while there is no housing to spare."),
        }
    end
    return entries
end

local function draw_own(status)
    local entries = entries_of(status)
    entries[#entries + 1] = {icon = "time", text = ui.clock(status.seconds), title = tr("Time played")}
    local font = {size = 17, font = "bold", anchor = "middle", shadow = true}
    local width = 14
    for _, entry in ipairs(entries) do
        entry.width = 42 + 10 * math.max(#entry.text, 4) -- by its length, so that it does not twitch
        width = width + entry.width
    end
    local bar = ui.box(style.margin, style.margin, width, HEIGHT)
    style.panel(bar)
    local row = bar:inset(10, 0)
    for _, entry in ipairs(entries) do
        local place = row:left(entry.width)
        icons.draw(entry.icon, place.x + 13, place.y + HEIGHT / 2, 22)
        font.colour = entry.is_full and style.bad or style.text
        draw.text(entry.text, place.x + 30, place.y + HEIGHT / 2, font)
        if input.over(place:unpack()) then
            tooltip.show({title = entry.title, text = entry.about}, place)
        end
    end
end

local function stock_of(player)
    local price = {}
    for name, amount in pairs(player.components.stock or {}) do
        price[#price + 1] = {icon = name, text = whole(amount)}
    end
    return price
end

-- A click on a player looks through their eyes, and another goes back to seeing everything.
local function draw_everyone(status)
    local players, most = {}, 0
    for index, number in ipairs(match.players()) do
        players[index] = match.player(number)
        players[index].stock = stock_of(players[index])
        most = math.max(most, #players[index].stock)
    end
    local panel = ui.box(style.margin, style.margin, NAME_WIDTH + most * AMOUNT_WIDTH + 20, (#players + 1) * ROW + 16)
    style.panel(panel)
    local rows = panel:inset(8, 8)
    tooltip.draw_price({{icon = "time", text = ui.clock(status.seconds)}}, rows.x + 5, rows:top(ROW).y + ROW / 2, 15)
    for _, player in ipairs(players) do
        local row = rows:top(ROW)
        local is_clicked, is_hovered = ui.area(row)
        if is_hovered then
            local is_watched = player.number == status.player
            tooltip.show({title = is_watched and tr("See everything") or tr("See what {1} sees", player.name)}, panel)
        end
        if is_hovered or player.number == status.player then
            style.well(row, player.number == status.player and "chosen" or "hovered")
        end
        draw.circle(row.x + 12, row.y + ROW / 2, 6, {colour = player.colour, outline = "#000000"})
        draw.text(player.name, row.x + 24, row.y + ROW / 2, {size = 15, font = "bold", anchor = "middle",
            colour = player.defeated and style.dim or style.text, fit = NAME_WIDTH - 28})
        for index, held in ipairs(player.stock) do
            tooltip.draw_price({held}, row.x + NAME_WIDTH + (index - 1) * AMOUNT_WIDTH, row.y + ROW / 2, 15)
        end
        if is_clicked then
            match.watch(player.number == status.player and 0 or player.number)
        end
    end
    return panel.y + panel.height
end

---Sets hud.top to where the bar ends.
---@param hud Hud
function resources.draw(hud)
    if hud.status.watching then
        hud.top = draw_everyone(hud.status)
    else
        draw_own(hud.status)
        hud.top = style.margin + HEIGHT
    end
end

return resources
