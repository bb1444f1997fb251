-- The HUD of Towers: a shop, the state of the campaign, and a tag over the chosen tower.
local alerts = require("hud.alerts")
local building = require("hud.building")
local icons = require("hud.icons")
local labels = require("hud.labels")
local marks = require("hud.marks")
local options = require("hud.options")
local placement = require("hud.placement")
local steering = require("hud.steering")
local theme = require("theme")
local tooltip = require("hud.tooltip")
local ui = require("ui")

local screen = {}

local DEFENDER = 1
local WARE = 104

function screen:open()
    self.top, self.kinds = 70, {}
    camera.set_limits(options.camera)
    camera.set(options.view, true)
    match.order("take_command")
end

local function plate(box)
    input.cover(box:unpack())
    draw.rectangle(box.x, box.y, box.width, box.height,
        {colour = theme.panel, to = theme.panel_low, outline = theme.edge, thickness = 2, radius = 16})
end

local function draw_field(is_placing)
    local field = options.field
    for x = field.left, field.right, is_placing and 2 or field.right - field.left do
        world.line({x = x, z = field.top}, {x = x, z = field.bottom}, "#ffffff50")
    end
    for z = field.top, field.bottom, is_placing and 2 or field.bottom - field.top do
        world.line({x = field.left, z = z}, {x = field.right, z = z}, "#ffffff50")
    end
end

local function draw_purse(stock)
    local box = ui.box(12, 12, 210, 50)
    plate(box)
    for index, name in ipairs({"gold", "lives"}) do
        local x = box.x + 28 + (index - 1) * 108
        icons.draw(name, x, box.y + 25, 28)
        draw.text(math.floor(stock[name] or 0), x + 22, box.y + 25, {size = 24, font = "bold", anchor = "middle"})
    end
end

local function draw_campaign(campaign, status)
    local box = ui.screen():inset(12):place(300, 96, 1, 1)
    plate(box)
    box = box:inset(12)
    local portrait = box:left(72, 8)
    local is_waiting = campaign.raiders_left == 0 and campaign.wave < campaign.waves and not status.winner
    icons.type(campaign.next_type, portrait.x + 36, portrait.y + 36, 72, 2)
    local title = tr("Wave {1} of {2}", campaign.wave + (is_waiting and 1 or 0), campaign.waves)
    ui.label(box:top(30, 4), title, {size = 20, font = "bold", colour = theme.accent})
    if not is_waiting then
        ui.label(box:top(18, 4), tr("{1} still to stop", campaign.raiders_left))
        ui.progress(box:top(10), campaign.raiders_left / campaign.next_count, {colour = theme.bad})
        return
    end
    local seconds = math.max(math.ceil(campaign.next_at - status.seconds), 0)
    local about = tr("{1} × {2}", campaign.next_count, labels.name("type", campaign.next_type))
    local look = {primary = true, disabled = not status.can_order, tooltip = about}
    if ui.button(box, tr("Call it now ({1} s)", seconds), look) or keys.take("call_wave") then
        match.order("call_wave")
    end
end

local function draw_shop(hud, wares)
    local shelf = ui.screen():inset(12):place(#wares * (WARE + 8) + 8, WARE + 16, 0.5, 1)
    plate(shelf)
    for index, name in ipairs(wares) do
        local box = ui.box(shelf.x + 8 + (index - 1) * (WARE + 8), shelf.y + 8, WARE, WARE)
        local is_chosen = hud.placing ~= nil and hud.placing.type == name
        if ui.button(box, "", {selected = is_chosen}) or keys.take(building.slots[index]) then
            hud.placing = not is_chosen and {type = name, yaw = 0} or nil
        end
        icons.type(name, box.x + WARE / 2, box.y + 42, 72)
        tooltip.draw_price(tooltip.price(match.offer(name)), box.x + WARE / 2, box.y + WARE - 15, 16, true)
        draw.text(labels.key(building.slots[index]) or "", box.x + 9, box.y + 6, {font = "bold", colour = theme.accent})
        if input.over(box:unpack()) then
            tooltip.show(tooltip.of_type(name), shelf)
        end
    end
end

local function draw_dealings(tower, details, box)
    local better = (match.type(tower.type).upgrades or {})[1]
    local offer = better and match.offer(better)
    local job = details.queue[1]
    if job or tower.built < 1 then
        ui.progress(box:top(32, 6), job and job.progress or tower.built)
    elseif offer then
        local text = tr("{1}: {2} gold", labels.name("type", better), labels.number(offer.cost.gold))
        local look = {primary = true, disabled = offer.refusal ~= nil, tooltip = labels.description("type", better)}
        if ui.button(box:top(32, 6), text, look) then
            match.order("upgrade", {entities = tower.id, name = better})
        end
    end
    local text = tr("Sell for {1} gold", labels.number(details.components.resale.gold))
    if ui.button(box:bottom(32), text, {disabled = job ~= nil}) or keys.take("scrap") then
        match.order("sell", {entities = tower.id})
    end
end

local function draw_tag(hud, tower)
    local components, details = match.type(tower.type), match.details(tower.id, true)
    local x, y = world.project({x = tower.x, y = tower.y + tower.height, z = tower.z})
    if not (x and details) then
        return
    end
    local reach = marks.reach(details.components)
    if reach then
        marks.draw_reach(tower, reach + (components.weapons and 1 or 0))
    end
    local can_deal = hud.status.can_order and details.components.resale ~= nil
    local height = can_deal and (components.upgrades or tower.built < 1) and 120 or 84
    local box = ui.box(x - 105, math.max(y - height - 14, 8), 210, height)
    plate(box)
    box = box:inset(10)
    ui.label(box:top(24, 6), labels.name("type", tower.type), {size = 18, font = "bold", align = "centre"})
    if can_deal then
        draw_dealings(tower, details, box)
    else
        ui.label(box, labels.description("type", tower.type) or "", {size = 13, wrap = true, colour = theme.dim})
    end
end

-- Asks whether the ghost would close the way: when it moves, and again as raiders come and go.
local function survey(hud)
    local plots = hud.placing and hud.placing.plots
    local plot, last = plots and plots[#plots], hud.surveyed
    if not plot or plot.x < 0 or plot.z < 0 or plot.x > hud.status.size.x or plot.z > hud.status.size.z then
        return
    end
    local has_moved = not last or last.x ~= plot.x or last.z ~= plot.z
    if not last or hud.status.seconds - last.seconds >= (has_moved and 0.1 or 0.5) then
        hud.surveyed = {x = plot.x, z = plot.z, seconds = hud.status.seconds}
        match.order("survey", {point = plot})
    end
end

function screen:frame(elapsed)
    self.status, self.elapsed = match.status(), elapsed
    steering.frame(self)
    building.update(self)
    placement.update(self)
    survey(self)
    if self.placing or (selection.count() > 0 and keys.take("cancel")) then
        selection.set({})
    elseif keys.pressed("select") and not input.covered() then
        local x, y = input.pointer()
        selection.click(x, y)
    end

    draw_field(self.placing ~= nil)
    world.rings({own = theme.accent, enemy = theme.bad, other = "#ffffff"})
    world.bars({enemy = theme.bad, other = theme.bad, building = theme.accent})
    placement.draw(self)
    local chosen = match.entity(selection.get(1)[1])
    if chosen then
        draw_tag(self, chosen)
    end
    local defender = match.player(DEFENDER).components
    if defender.campaign then
        draw_purse(defender.stock)
        draw_campaign(defender.campaign, self.status)
    end
    if defender.builder and self.status.can_order then
        draw_shop(self, defender.builder.types)
    end
    alerts.frame(self)
    building.draw(self)
end

return screen
