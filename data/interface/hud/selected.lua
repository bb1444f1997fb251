-- The selection, at the bottom: one entity in full, with what it is making, or a tile for each.
local cues = require("hud.cues")
local icons = require("hud.icons")
local labels = require("hud.labels")
local orders = require("hud.orders")
local style = require("hud.style")
local tooltip = require("hud.tooltip")
local ui = require("ui")

local selected = {}

local WIDTH, HEIGHT = 520, 128
local LEFT_ROOM, RIGHT_ROOM = 278, 310 -- for the minimap and the card
local TILE, SMALL_TILE, GAP, ROWS = 46, 34, 4, 2

local DOING = {
    move = "Moving", follow = "Following", hold = "Holding its ground", attack = "Attacking",
    attack_move = "Advancing", attack_ground = "Bombarding",
    seek = "On its way", patrol = "Patrolling", gather = "Gathering",
    deposit = "Delivering", build = "Building", repair = "Repairing", enter = "Boarding", unload = "Unloading",
}

local function stats_of(components, details)
    local stats = {}
    local function add(icon, number, title)
        stats[#stats + 1] = number and number > 0 and {icon = icon, text = labels.number(number), title = title} or nil
    end
    local weapon = components.weapons and components.weapons[1]
    if weapon then
        add("attack", weapon.damage, tr("Damage, every {1} s", labels.number(weapon.reload)))
        add("range", weapon.range >= 2 and weapon.range, tr("Range, in metres"))
    end
    add("hold", components.health and components.health.defence, tr("Taken off each blow"))
    add("move", components.mover and components.mover.speed, tr("Speed, in metres a second"))
    if details.load then
        add(details.load.resource, details.load.amount // 1, tr("Carried"))
    end
    return stats
end

local function draw_stats(stats, box)
    for _, stat in ipairs(stats) do
        local place = box:left(66)
        tooltip.draw_price({stat}, place.x, place.y + place.height / 2, 15)
        if input.over(place:unpack()) then
            tooltip.show({title = stat.title}, selected.box())
        end
    end
end

local function draw_queue(hud, entity, details, box)
    local room = box.width // (SMALL_TILE + GAP - 1)
    for index = 1, math.min(#details.queue, room) do
        local job = details.queue[index]
        local tile = box:left(SMALL_TILE, GAP - 1)
        local is_clicked, is_hovered = ui.area(tile)
        style.well(tile, is_hovered and "hovered" or nil)
        icons.type(job.type, tile.x + SMALL_TILE / 2, tile.y + SMALL_TILE / 2, SMALL_TILE - 4, entity.owner)
        if index == room and #details.queue > index then
            style.tag("+" .. #details.queue - index, tile.x + SMALL_TILE, tile.y, {right = true})
        end
        if is_hovered then
            local hint = hud.commanding and tr("Click to cancel.") or nil
            tooltip.show({title = labels.name("type", job.type), text = hint}, selected.box())
        end
        if is_clicked and hud.commanding then
            orders.give(hud, "cancel", {name = job.type, amount = index, entities = entity.id})
        end
    end
end

local function draw_progress(box, fraction, text, colour)
    style.bar(box, fraction, colour)
    draw.text(text, box.x + box.width / 2, box.y + box.height / 2,
        {size = 12, font = "bold", align = "centre", anchor = "middle", shadow = true, fit = box.width})
end

local function draw_passengers(entity, passengers, box)
    local room = box.width // (SMALL_TILE + GAP - 1)
    for index = 1, math.min(#passengers, room) do
        local tile = box:left(SMALL_TILE, GAP - 1)
        style.well(tile)
        icons.type(passengers[index], tile.x + SMALL_TILE / 2, tile.y + SMALL_TILE / 2, SMALL_TILE - 4, entity.owner)
        if index == room and #passengers > index then
            style.tag("+" .. #passengers - index, tile.x + SMALL_TILE, tile.y, {right = true})
        end
        if input.over(tile:unpack()) then
            tooltip.show({title = labels.name("type", passengers[index]), text = tr("On board")}, selected.box())
        end
    end
end

local function describe(entity, components, details)
    local order = details.orders and details.orders[1]
    if order then
        local doing = DOING[order.kind] and tr(DOING[order.kind]) or labels.name("order", order.kind)
        return #details.orders > 1 and tr("{1}, with {2} more to do", doing, #details.orders - 1) or doing
    end
    return labels.description("type", entity.type) or components.mover and details.orders and tr("Idle") or ""
end

local function draw_business(hud, entity, details, box)
    local components = match.type(entity.type)
    local job = details.queue and details.queue[1]
    if entity.built < 1 then
        draw_progress(box:top(16), entity.built, tr("Under construction: {1}%", math.floor(100 * entity.built)),
            style.progress)
    elseif job then
        local text = details.overpopulated and tr("Waiting for housing") or labels.name("type", job.type)
        draw_progress(box:top(16, 5), job.progress, text, details.overpopulated and style.bad or style.progress)
        draw_queue(hud, entity, details, box:top(SMALL_TILE))
    else
        local stats = stats_of(details.components.health and details.components or components, details)
        if details.resource_left then
            local text = labels.number(details.resource_left // 1)
            table.insert(stats, 1, {icon = components.resource and components.resource.name or "", text = text,
                title = tr("Left to gather")})
        end
        if #stats > 0 then
            draw_stats(stats, box:top(20, 2))
        end
        if details.passengers and #details.passengers > 0 then
            draw_passengers(entity, details.passengers, box:top(SMALL_TILE))
        else
            draw.clip(box:unpack())
            draw.text(describe(entity, components, details), box.x, box.y,
                {size = 13, colour = style.dim, wrap = box.width})
            draw.unclip()
        end
    end
end

local function draw_one(hud, entity, box)
    local details = match.details(entity.id, true) or {components = {}}
    local owner = match.player(entity.owner)
    local frame = box:left(box.height, 12)
    style.well(frame)
    draw.circle(frame.x + frame.width / 2, frame.y + frame.height / 2, 34,
        {colour = draw.fade(owner.colour, 0.35), softness = 26})
    icons.type(entity.type, frame.x + frame.width / 2, frame.y + frame.height / 2, frame.width - 10, entity.owner)
    if ui.area(frame) then
        camera.set(entity)
    end
    local heading = box:top(26)
    draw.text(labels.name("type", entity.type), heading.x, heading.y - 1,
        {size = 19, font = "bold", colour = style.text, shadow = true, fit = heading.width - 110})
    if entity.owner ~= 0 then
        draw.text(owner.name, heading.x + heading.width, heading.y + 4,
            {size = 14, font = "bold", align = "right", colour = draw.mix(owner.colour, "#ffffff", 0.4), fit = 105})
    end
    local health = details.components.health or match.type(entity.type).health
    if entity.health and health then
        local text = ("%.0f / %.0f"):format(math.max(entity.health * health.most, 1), health.most)
        draw_progress(box:top(16, 5), entity.health, text, style.health_colour(entity.health))
    end
    draw_business(hud, entity, details, box)
end

local function choose(hud, entity, is_whole_type)
    local ids = is_whole_type and match.find({selected = true, type = entity.type}) or {entity.id}
    if keys.held("add") then
        selection.remove(ids)
    else
        selection.set(ids)
        cues.emit("select", entity.type)
    end
    hud.aim = nil
end

local function draw_tile(hud, tile, box, panel)
    local entity = match.entity(tile.first)
    local is_clicked, is_hovered = ui.area(box)
    local has_focus = #hud.kinds > 1 and entity.type == hud.focus.type
    style.well(box, is_hovered and "hovered" or has_focus and "chosen" or nil)
    icons.type(entity.type, box.x + TILE / 2, box.y + TILE / 2, TILE - 6, entity.owner)
    if tile.count then
        style.tag(tile.count, box.x + TILE - 1, box.y + box.height - 17, {right = true, size = 12, colour = style.text})
    elseif entity.health then
        style.bar(ui.box(box.x + 2, box.y + box.height - 8, TILE - 4, 6), entity.health,
            style.health_colour(entity.health))
    end
    local details = not tile.count and not entity.can_move and match.details(entity.id)
    if details and details.queue and #details.queue > 0 then
        style.tag(#details.queue, box.x + TILE - 2, box.y + 2, {right = true, colour = style.progress})
    end
    if is_hovered then
        local hint = tr("Click to select; with Shift, to leave out.")
        tooltip.show({title = labels.name("type", entity.type), text = hint}, panel)
    end
    return is_clicked and entity
end

-- A tile for each, in the order of their types, while they fit; and otherwise one for each type.
local function tiles_of(hud, room)
    if selection.count() > room then
        return hud.kinds
    end
    local tiles = {}
    for _, kind in ipairs(hud.kinds) do
        for _, id in ipairs(selection.get()) do
            tiles[#tiles + 1] = match.entity(id).type == kind.type and {first = id} or nil
        end
    end
    return tiles
end

local function draw_many(hud, box, panel)
    local columns = math.floor(box.width / (TILE + GAP))
    local tiles = tiles_of(hud, columns * ROWS)
    local height = (box.height - GAP) / ROWS
    local clicked
    for index = 0, math.min(#tiles, columns * ROWS) - 1 do
        local place = ui.box(box.x + 2 + index % columns * (TILE + GAP), box.y + index // columns * (height + GAP),
            TILE, height)
        clicked = draw_tile(hud, tiles[index + 1], place, panel) or clicked
    end
    if clicked then
        choose(hud, clicked, tiles == hud.kinds or keys.held("assign"))
    end
end

---@return Box
function selected.box()
    local width, height = draw.size()
    local right = math.min((width + WIDTH) / 2, width - RIGHT_ROOM)
    local left = math.max(right - WIDTH, LEFT_ROOM)
    return ui.box(left, height - HEIGHT - style.margin, right - left, HEIGHT)
end

---@param hud Hud
function selected.draw(hud)
    if not hud.focus then
        return
    end
    local panel = selected.box()
    style.panel(panel)
    if selection.count() == 1 then
        draw_one(hud, match.entity(hud.focus.first), panel:inset(10, 10))
    else
        draw_many(hud, panel:inset(10, 10), panel)
    end
end

return selected
