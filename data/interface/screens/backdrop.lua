-- What lies behind the menus: the theme's picture, or else a castle at dusk with an army on the march.
local theme = require "theme"

local screen = {opaque = true, passive = true}

local RIDGES = {
    {level = 0.60, height = 0.13, rough = 1.0, top = "#6b5a80", foot = "#c98a70", seed = 1.3},
    {level = 0.69, height = 0.08, rough = 0.7, top = "#3f3c63", foot = "#85606a", seed = 4.1},
    {level = 0.79, height = 0.03, rough = 0.2, top = "#22243f", foot = "#2f2a44", seed = 8.6, hill = 0.13},
    {level = 0.91, height = 0.025, rough = 0.1, top = "#0d1020", foot = "#090b15", seed = 2.2},
}
-- Each part's left side, width and height, and whether it is a tower.
local CASTLE = {{-13, 26, 5}, {-5, 9, 13}, {-15, 4, 9, true}, {11, 4, 9, true}, {2, 4, 18, true}, {-8, 3.4, 11, true}}
local STEP = 1 / 72 -- of the screen's height, which is the unit of every length here

-- A number from 0 to 1 that looks random, and is always the same.
local function scatter(index)
    return (math.sin(index * 12.9898) * 437.585) % 1
end

local function ground(ridge, x, castle_x)
    local wave = math.sin(x * 3.1 + ridge.seed) * 0.55 + math.sin(x * 7.3 + ridge.seed * 2) * 0.3
    local crags = (0.5 - math.abs(math.sin(x * 6.7 + ridge.seed * 3))) * 0.45 + math.sin(x * 41 + ridge.seed) * 0.05
    local y = ridge.level - ridge.height * (wave + crags * ridge.rough)
    if ridge.hill then
        local near = math.min(1.25 * math.exp(-((x - castle_x) / 0.3) ^ 2), 1)
        y = y + (ridge.level - ridge.hill - y) * near
    end
    return y
end

local function outline(ridge, across, unit)
    local points = {}
    for x = -STEP, across + 2 * STEP, STEP do
        points[#points + 1] = x * unit
        points[#points + 1] = ground(ridge, x, across * 0.72) * unit
    end
    table.move({(across + 2 * STEP) * unit, unit + 2, -STEP * unit, unit + 2}, 1, 4, #points + 1, points)
    return points
end

local function draw_cloud(x, y, length, seed)
    local points = {}
    for i = 0, 24 do
        local swell = math.sin(i / 24 * math.pi) * (1 + 0.35 * math.sin(i * 0.6 + seed * 2))
        points[2 * i + 1], points[2 * i + 2] = x + length * i / 24, y - swell * length * 0.045
    end
    draw.polygon(points, {colour = "#f5b49a00", to = "#f8b48c48"})
end

local function draw_sky(width, unit, time)
    draw.rectangle(0, 0, width, unit * 0.36, {colour = "#101733", to = "#413f6e"})
    draw.rectangle(0, unit * 0.36, width, unit * 0.3, {colour = "#413f6e", to = "#f0a266"})
    draw.rectangle(0, unit * 0.66, width, unit * 0.34, "#f0a266")
    for i = 1, 60 do
        local y = scatter(i + 100) ^ 2 * 0.36
        draw.circle(scatter(i) * width, y * unit, 0.6 + scatter(i + 200) * 0.8,
            {1, 1, 1, (1 - y / 0.36) * (0.55 + 0.3 * math.sin(time + i))})
    end
    local x, y = width * 0.72 - unit * 0.17, unit * 0.5
    draw.circle(x, y, unit * 0.17, {colour = "#ffc98070", softness = unit * 0.32})
    draw.circle(x, y, unit * 0.062, {colour = "#fff0c8", to = "#ffc476", softness = 3})
    for i = 1, 6 do
        local length = unit * (0.25 + scatter(i + 300) * 0.3)
        local left = (scatter(i + 400) * width + time * (2 + i)) % (width + length) - length
        draw_cloud(left, unit * (0.22 + i * 0.04), length, i)
    end
end

local function draw_banner(x, y, size, time, colour, pole)
    local top, bottom = {}, {}
    for i = 0, 5 do
        local sway = math.sin(time * 4 - i + x) * size * 0.012 * i
        local half = size * 0.17 * (1 - i / 5.5)
        table.move({x + size * i / 7, y - size * 0.83 - half + sway}, 1, 2, #top + 1, top)
        table.insert(bottom, 1, y - size * 0.83 + half + sway)
        table.insert(bottom, 1, x + size * i / 7)
    end
    draw.line({x, y, x, y - size}, pole, 1.5)
    draw.polygon(table.move(bottom, 1, #bottom, #top + 1, top), colour)
end

local function draw_castle(x, y, unit, time, colour)
    local size = unit * 0.0105
    for _, part in ipairs(CASTLE) do
        local left, width, top = x + part[1] * size, part[2] * size, y - part[3] * size
        draw.rectangle(left, top, width, (part[3] + 3) * size, colour)
        if part[4] then
            draw.polygon({left - size * 0.6, top + 1, left + width / 2, top - width * 1.1, left + width + size * 0.6,
                top + 1}, colour)
            draw_banner(left + width / 2, top - width, size * 3.4, time, theme.accent, colour)
            draw.rectangle(left + width / 2 - size * 0.3, top + size * 2, size * 0.6, size * 1.3,
                {colour = "#ffce7a", radius = size})
        else
            for step = 0, part[2] - 1, 2 do
                draw.rectangle(left + step * size, top - size * 0.8, size, size, colour)
            end
        end
    end
    draw.rectangle(x - 1.8 * size, y - 3.2 * size, 2.4 * size, 3.2 * size, {colour = "#e89a52", to = "#e89a5200",
        radius = size})
end

local function draw_trees(ridge, across, unit, size)
    for i = 1, math.floor(across * 45) do
        local x = scatter(i + ridge.seed * 100) * across
        if math.abs(x - across * 0.72) > 0.22 then
            local y, height = ground(ridge, x, across * 0.72) * unit + 3, size * unit * (0.6 + scatter(i))
            draw.polygon({x * unit - height * 0.28, y, x * unit, y - height, x * unit + height * 0.28, y}, ridge.top)
        end
    end
end

local function draw_army(ridge, across, unit, time)
    local size = unit * 0.05
    for i = 0, math.floor(across * 34) do
        local along = (i / 34 + time * 0.012) % (across + 0.1) - 0.05
        local x, y = along * unit, ground(ridge, along, 0) * unit + 2 - math.abs(math.sin(time * 3 + i)) * 1.2
        local stride = math.sin(time * 3 + i) * size * 0.13
        if i % 11 < 9 then
            draw.line({x - stride, y + 1, x, y - size * 0.38, x + stride, y + 1}, ridge.top, size * 0.11)
            draw.rectangle(x - size * 0.12, y - size * 0.74, size * 0.24, size * 0.44, {colour = ridge.top, radius = 3})
            draw.circle(x, y - size * 0.84, size * 0.1, ridge.top)
            if i % 11 == 8 then
                draw_banner(x + size * 0.2, y - size * 0.3, size * 1.5, time, draw.mix(theme.accent, ridge.top, 0.35),
                    ridge.top)
            else
                draw.line({x + size * 0.14, y - size * 0.2, x + size * 0.3, y - size * 1.5}, ridge.top, 1.4)
            end
        end
    end
end

local function draw_picture(width, height)
    local picture_width, picture_height = draw.image_size(theme.backdrop)
    local scale = math.max(width / picture_width, height / picture_height)
    draw.image(theme.backdrop, (width - picture_width * scale) / 2, (height - picture_height * scale) / 2,
        picture_width * scale, picture_height * scale)
end

function screen:open()
    sound.music(sound.exists("ui_menu") and "ui_menu" or nil)
end

function screen:close()
    sound.music()
end

function screen:frame()
    local width, height = draw.size()
    if theme.backdrop and draw.image_size(theme.backdrop) then
        return draw_picture(width, height)
    end
    local time, across = screens.time(), math.min(width / height, 6)
    if self.width ~= width or self.height ~= height then
        self.width, self.height, self.outlines = width, height, {}
    end
    draw_sky(width, height, time)
    for i, ridge in ipairs(RIDGES) do
        self.outlines[i] = self.outlines[i] or outline(ridge, across, height)
        if ridge.hill then
            draw_castle(across * 0.72 * height, (ridge.level - ridge.hill) * height, height, time, ridge.top)
            draw_trees(ridge, across, height, 0.035)
        end
        draw.polygon(self.outlines[i], {colour = ridge.top, to = ridge.foot})
    end
    draw_army(RIDGES[#RIDGES], across, height, time)
end

return screen
