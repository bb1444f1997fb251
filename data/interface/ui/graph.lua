-- Lines of values over time.
local core = require "ui.core"
local panels = require "ui.panels"
local theme = require "theme"

local ui = {}

local TIME_STEPS = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600}

-- 1, 2 or 5 times a power of ten.
local function round_step(least)
    local power = 1
    while power * 5 < least do
        power = power * 10
    end
    return power >= least and power or power * 2 >= least and power * 2 or power * 5
end

local function draw_axes(plot, most, duration)
    local style = {size = theme.size - 4, colour = theme.dim, font = theme.font, align = "right", anchor = "middle"}
    local step = round_step(most / 4)
    local steps = math.max(math.ceil(most / step), 1)
    for i = 0, steps do
        local y = plot.y + plot.height * (1 - i / steps)
        draw.rectangle(plot.x, y, plot.width, 1, i == 0 and theme.edge or "#ffffff12")
        draw.text(step >= 10000 and i > 0 and (i * step // 1000) .. "k" or i * step, plot.x - 8, y, style)
    end
    local time_step = duration
    for i = #TIME_STEPS, 1, -1 do
        time_step = duration / TIME_STEPS[i] <= 8 and TIME_STEPS[i] or time_step
    end
    style.align = "centre"
    for time = 0, duration, time_step do
        draw.text(panels.clock(time), plot.x + plot.width * time / duration, plot.y + plot.height + 14, style)
    end
    return steps * step
end

local function draw_reading(plot, series, times, place)
    local pointer, nearest = input.pointer(), 1
    for i = 2, #times do
        nearest = math.abs(place(i, 0) - pointer) < math.abs(place(nearest, 0) - pointer) and i or nearest
    end
    local x = place(nearest, 0)
    draw.rectangle(x, plot.y, 1, plot.height, theme.faint)
    local card = plot:place(190, 34 + 20 * #series, 0, 0)
    card.x = x > plot:middle() and x - card.width - 12 or x + 12
    for _, line in ipairs(series) do
        local _, y = place(nearest, line.values[nearest] or 0)
        draw.circle(x, y, 4, {colour = line.colour, outline = "#000000a0"})
    end
    local inside = panels.panel(card, {padding = 8})
    panels.label(inside:top(18), panels.clock(times[nearest]), {size = theme.size - 3, colour = theme.dim})
    for _, line in ipairs(series) do
        local row = inside:top(20)
        panels.label(row:right(60), math.floor(line.values[nearest] or 0), {size = theme.size - 2, align = "right"})
        panels.label(row, line.name or "", {size = theme.size - 2, colour = draw.mix(line.colour, "#ffffff", 0.3)})
    end
end

---The pointer reads off the values.
---@param box Box
---@param series {name: string?, colour: Colour, values: number[]}[]
---@param options {times: number[]} the second of each value, rising
function ui.graph(box, series, options)
    local times, most = options.times, 1
    for _, line in ipairs(series) do
        for _, value in ipairs(line.values) do
            most = math.max(most, value)
        end
    end
    core.well(box)
    local plot = box:inset(22, 16)
    plot:left(34)
    plot:bottom(14)
    local duration = math.max(times[#times] or 0, 1)
    most = draw_axes(plot, most, duration)
    local function place(i, value)
        return plot.x + plot.width * times[i] / duration, plot.y + plot.height * (1 - math.max(value, 0) / most)
    end
    for _, line in ipairs(series) do
        local points = {}
        for i = 1, math.min(#line.values, #times) do
            points[2 * i - 1], points[2 * i] = place(i, line.values[i])
        end
        draw.line(points, line.colour, 2.2)
    end
    if #times > 0 and core.hovered(plot) then
        draw_reading(plot, series, times, place)
    end
end

return ui
