-- The ghost of a building under the pointer, or a row of them that is dragged out.
local alerts = require("hud.alerts")
local cues = require("hud.cues")
local labels = require("hud.labels")
local marks = require("hud.marks")
local options = require("hud.options")
local style = require("hud.style")
local tooltip = require("hud.tooltip")

local placement = {}

---@class Placing
---@field type string
---@field yaw number
---@field from? WorldPoint where a drag began
---@field plots? Plot[]

local MOST_PIECES = 48 -- well within a builder's queue

-- Half of the footprint along x and z.
local function extent_of(components, yaw)
    local obstacle = components.obstacle or {}
    if not obstacle.size or obstacle.size[1] <= 0 then
        local radius = obstacle.radius or components.mover and components.mover.radius or 0.25
        return radius, radius
    end
    local is_turned = yaw % 180 == 90
    return obstacle.size[is_turned and 2 or 1] / 2, obstacle.size[is_turned and 1 or 2] / 2
end

-- As the match will snap it. Its own answer comes a tick later, too late for the ghost to keep up with the pointer.
local function snap(components, point, yaw)
    local grid = components.placement and components.placement.grid or 0
    if grid <= 0 then
        return {x = point.x, z = point.z, yaw = yaw}
    end
    local half_x, half_z = extent_of(components, yaw)
    return {
        x = math.floor((point.x - half_x) / grid + 0.5) * grid + half_x,
        z = math.floor((point.z - half_z) / grid + 0.5) * grid + half_z,
        yaw = yaw,
    }
end

local function lay_row(placing, components, to)
    local is_along_x = math.abs(to.x - placing.from.x) >= math.abs(to.z - placing.from.z)
    local yaw = is_along_x and 0 or 90
    local first = snap(components, placing.from, yaw)
    local half_x, half_z = extent_of(components, yaw)
    local across, down = (to.x - first.x) / (2 * half_x), (to.z - first.z) / (2 * half_z)
    local steps = math.floor(math.abs(is_along_x and across or down) + 0.5)
    local plots = {first}
    for step = 1, math.min(steps, MOST_PIECES - 1) do
        plots[step + 1] = {
            x = first.x + 2 * half_x * math.floor(math.floor(across + 0.5) * step / steps + 0.5),
            z = first.z + 2 * half_z * math.floor(math.floor(down + 0.5) * step / steps + 0.5),
            yaw = yaw,
        }
    end
    return plots
end

local function judge(placing, components, plots)
    local answers = match.probe(placing.type, plots, plots[1].yaw)
    local offer = match.offer(placing.type)
    local stands_on = components.placement and #components.placement.on > 0
    for index, plot in ipairs(plots) do
        local answer = answers[index]
        plot.is_judged = answer ~= nil and math.abs(answer.x - plot.x) + math.abs(answer.z - plot.z) < 0.01
        plot.refusal = answer and answer.refusal
        if stands_on and answer and not answer.refusal then
            plot.x, plot.z = answer.x, answer.z
        end
        local certain = offer and offer.refusal or options.refuse_plot and options.refuse_plot(placing.type, plot)
        if certain then
            plot.refusal, plot.is_judged = certain, true
        end
    end
end

local function can_build(builder, name)
    for _, offered in ipairs(builder and builder.types or {}) do
        if offered == name then
            return true
        end
    end
    return false
end

-- Those selected, or else the nearest, and an idle one before a busy one.
local function find_builders(hud, name, point)
    for _, kind in ipairs(hud.commanding and hud.kinds or {}) do
        if can_build(match.type(kind.type).builder, name) then
            return selection.get()
        end
    end
    local is_idle, best, least = {}, nil, math.huge
    for _, id in ipairs(match.idle_workers()) do
        is_idle[id] = true
    end
    for _, id in ipairs(match.find({owner = hud.status.player, has = "builder"})) do
        local worker = match.entity(id)
        local cost = math.sqrt((worker.x - point.x) ^ 2 + (worker.z - point.z) ^ 2) + (is_idle[id] and 0 or 40)
        if cost < least and can_build(match.type(worker.type).builder, name) then
            best, least = id, cost
        end
    end
    return {best}
end

local function build(hud, placing)
    local builds_itself = can_build(match.player().components.builder, placing.type)
    local builders = not builds_itself and find_builders(hud, placing.type, placing.plots[1]) or nil
    local given, refusal = 0, nil
    for _, plot in ipairs(placing.plots) do
        if plot.refusal and plot.is_judged then
            refusal = plot.refusal
        else
            match.order(builds_itself and "place" or "build", {
                entities = builders, name = placing.type, point = plot, amount = plot.yaw,
                queued = given > 0 or keys.held("add"),
            })
            given = given + 1
        end
    end
    placing.from = nil
    if given == 0 then
        alerts.refuse(labels.refusal(refusal))
        return
    end
    cues.emit("place", placing.type)
    hud.placing = (keys.held("add") or options.keep_placing) and placing or nil
end

local function follow_buttons(hud, placing, components, point)
    local is_pressed = keys.pressed("select") and not input.covered()
    if is_pressed and not (components.placement and components.placement.dragged) then
        keys.take("select")
        build(hud, placing)
    elseif is_pressed then
        placing.from = point
    end
    if placing.from and not keys.held("select") then
        keys.take("select")
        build(hud, placing)
    end
end

---@param hud Hud
function placement.update(hud)
    local placing = hud.placing
    if not placing then
        return
    end
    local components = match.type(placing.type)
    placing.is_leaving = placing.is_leaving or keys.pressed("order")
    local has_left = placing.is_leaving and not keys.held("order")
    placing.is_leaving = placing.is_leaving and not has_left
    if keys.take("cancel") or (has_left and not hud.is_turning) or not components or not hud.status.can_order then
        keys.take("order")
        hud.placing = nil
        return
    end
    if keys.take("turn") then
        placing.yaw = (placing.yaw + 90) % 360
    end
    local x, y, is_present = input.pointer()
    local point = is_present and (placing.from or not input.covered()) and world.ground(x, y)
    placing.plots = nil
    if point then
        placing.plots = placing.from and lay_row(placing, components, point) or {snap(components, point, placing.yaw)}
        judge(placing, components, placing.plots)
        follow_buttons(hud, placing, components, point)
    end
end

local function draw_ghost(name, components, plot)
    local at = {x = plot.x, z = plot.z}
    local half_x, half_z = extent_of(components, plot.yaw)
    local is_round = not (components.obstacle and components.obstacle.size[1] > 0)
    local side = math.min(half_x, half_z)
    for i = 1, math.min(math.ceil(math.max(half_x, half_z) / side), 16) do -- decals are square
        local along = math.min((2 * i - 1) * side, 2 * math.max(half_x, half_z) - side) - math.max(half_x, half_z)
        local centre = {x = at.x + (half_x > half_z and along or 0), z = at.z + (half_z > half_x and along or 0)}
        world.decal(centre, side, plot.refusal and "#ff403080" or "#70ff8860", is_round and "disc" or "square")
    end
    world.model({type = name, at = at, yaw = plot.yaw, tint = plot.refusal and "#ff6a5aa8" or "#d0ffd890"})
end

---@param hud Hud
function placement.draw(hud)
    local placing = hud.placing
    if not placing or not placing.plots then
        return
    end
    local components = match.type(placing.type)
    local refusal, allowed = nil, 0
    for _, plot in ipairs(placing.plots) do
        draw_ghost(placing.type, components, plot)
        refusal, allowed = plot.refusal or refusal, allowed + (plot.refusal and 0 or 1)
    end
    local reach = marks.reach(components)
    if reach and #placing.plots == 1 then
        local radius = components.weapons and math.max(extent_of(components, 0)) or 0
        marks.draw_reach(placing.plots[1], reach + radius)
    end
    local x, y = input.pointer()
    local is_dragged = components.placement and components.placement.dragged
    local hint = placing.from and tr("{1} × {2}", allowed, labels.name("type", placing.type))
        or is_dragged and tr("Drag out a row") or tr("{1} turns it", labels.key("turn") or "")
    style.tag(refusal and labels.refusal(refusal) or hint, x + 20, y + 18,
        {size = 15, colour = refusal and style.bad or style.text})
    tooltip.draw_price(tooltip.price(match.offer(placing.type), math.max(allowed, 1)), x + 24, y + 52, 14)
end

return placement
