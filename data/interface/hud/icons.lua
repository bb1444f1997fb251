-- Icons of orders, resources and types. A game's options may name a picture in place of any of them.
local options = require("hud.options")

local icons = {}

local STEEL, GOLD, WOOD, BARK, DARK = "#dfe6ee", "#f2c744", "#e0b377", "#93602f", "#1a1d24"
local RED, GREEN, BLUE = "#f0604f", "#74d878", "#6fb9f2"

-- Each is a list of strokes in a square from -1 to 1: {"fill", colour, points}, {"line", colour, points, thickness},
-- {"disc", colour, {x, y, radius}} or {"arc", colour, {x, y, inner, outer, from, to}}.
local sword = {
    {"fill", STEEL, {0.85, -0.85, 0.75, -0.45, -0.2, 0.48, -0.48, 0.2, 0.45, -0.75}},
    {"line", GOLD, {-0.65, 0.02, -0.02, 0.65}, 0.2}, {"line", BARK, {-0.4, 0.4, -0.78, 0.78}, 0.22},
}
local shield = {
    {"fill", STEEL, {0, -0.88, 0.72, -0.62, 0.66, 0.2, 0, 0.92, -0.66, 0.2, -0.72, -0.62}},
    {"fill", "#4878b8", {0, -0.66, 0.52, -0.48, 0.48, 0.12, 0, 0.64, -0.48, 0.12, -0.52, -0.48}},
}
local hammer = {
    {"line", WOOD, {-0.7, 0.78, 0.3, -0.3}, 0.22}, {"fill", STEEL, {0.05, -0.9, 0.88, -0.1, 0.5, 0.28, -0.32, -0.52}},
}
local function arrow(colour)
    return {"fill", colour, {-0.8, -0.22, 0.1, -0.22, 0.1, -0.62, 0.85, 0, 0.1, 0.62, 0.1, 0.22, -0.8, 0.22}}
end
local function dots(...)
    local places, strokes = {...}, {}
    for i = 1, #places, 2 do
        strokes[#strokes + 1] = {"disc", STEEL, {places[i], places[i + 1], 0.19}}
    end
    return strokes
end
local function sights(colour)
    return {
        {"arc", colour, {0, 0, 0.52, 0.68, 0, 360}}, {"disc", colour, {0, 0, 0.16}},
        {"line", colour, {0, -0.92, 0, -0.35}, 0.14}, {"line", colour, {0, 0.92, 0, 0.35}, 0.14},
        {"line", colour, {-0.92, 0, -0.35, 0}, 0.14}, {"line", colour, {0.92, 0, 0.35, 0}, 0.14},
    }
end
local coins = {
    {"disc", "#a87b16", {0.28, 0.25, 0.62}}, {"disc", "#d9a828", {0.28, 0.2, 0.56}},
    {"disc", "#a87b16", {-0.22, -0.12, 0.68}}, {"disc", GOLD, {-0.22, -0.17, 0.62}},
    {"arc", "#fff0a8", {-0.22, -0.17, 0.36, 0.46, 0, 360}},
}

icons.shapes = {
    move = {arrow(GREEN)},
    attack = sword,
    attack_ground = sights(RED),
    range = sights(STEEL),
    stop = {
        {"fill", RED, {-0.33, -0.8, 0.33, -0.8, 0.8, -0.33, 0.8, 0.33, 0.33, 0.8, -0.33, 0.8, -0.8, 0.33, -0.8, -0.33}},
        {"line", "#ffffff", {-0.45, 0, 0.45, 0}, 0.24},
    },
    hold = shield,
    patrol = {
        {"arc", BLUE, {0, 0, 0.46, 0.68, 285, 420}}, {"arc", BLUE, {0, 0, 0.46, 0.68, 105, 240}},
        {"fill", BLUE, {0.2, -0.22, 0.85, -0.52, 0.72, 0.14}}, {"fill", BLUE, {-0.2, 0.22, -0.85, 0.52, -0.72, -0.14}},
    },
    aggressive = {
        {"line", RED, {-0.65, 0.05, 0, -0.6, 0.65, 0.05}, 0.26}, {"line", RED, {-0.65, 0.7, 0, 0.05, 0.65, 0.7}, 0.26},
    },
    defensive = {{"arc", GOLD, {0, 0, 0.6, 0.8, 0, 360}}, {"disc", GOLD, {0, 0, 0.3}}},
    passive = {{"arc", STEEL, {0, 0, 0.6, 0.8, 0, 360}}, {"line", STEEL, {-0.48, -0.48, 0.48, 0.48}, 0.2}},
    loose = dots(-0.55, -0.45, 0.2, -0.62, 0.62, 0.05, -0.1, 0.05, -0.58, 0.58, 0.3, 0.62),
    line = dots(-0.72, 0, -0.24, 0, 0.24, 0, 0.72, 0),
    box = dots(-0.55, -0.3, 0, -0.3, 0.55, -0.3, -0.55, 0.3, 0, 0.3, 0.55, 0.3),
    wedge = dots(0, -0.55, -0.35, 0, 0.35, 0, -0.7, 0.55, 0, 0.55, 0.7, 0.55),
    build = hammer,
    repair = {hammer[1], hammer[2], {"line", GREEN, {0.2, 0.62, 0.9, 0.62}, 0.2},
        {"line", GREEN, {0.55, 0.27, 0.55, 0.97}, 0.2}},
    gather = {
        {"line", WOOD, {-0.7, 0.8, 0.4, -0.45}, 0.2},
        {"fill", STEEL, {-0.55, -0.75, 0.1, -0.82, 0.58, -0.55, 0.85, -0.05, 0.82, 0.55, 0.55, -0.05, 0.05, -0.55}},
    },
    deposit = {
        {"line", WOOD, {-0.75, 0.1, -0.75, 0.75, 0.75, 0.75, 0.75, 0.1}, 0.2},
        {"fill", GOLD, {-0.18, -0.85, 0.18, -0.85, 0.18, -0.2, 0.5, -0.2, 0, 0.45, -0.5, -0.2, -0.18, -0.2}},
    },
    unload = {{"line", STEEL, {-0.1, -0.75, -0.85, -0.75, -0.85, 0.75, -0.1, 0.75}, 0.18},
        {"fill", GREEN, {-0.45, -0.18, 0.25, -0.18, 0.25, -0.52, 0.9, 0, 0.25, 0.52, 0.25, 0.18, -0.45, 0.18}}},
    rally = {{"line", WOOD, {-0.5, 0.88, -0.5, -0.85}, 0.16}, {"fill", RED, {-0.42, -0.82, 0.8, -0.4, -0.42, 0.08}}},
    cancel = {{"line", RED, {-0.6, -0.6, 0.6, 0.6}, 0.28}, {"line", RED, {-0.6, 0.6, 0.6, -0.6}, 0.28}},
    better = {{"fill", DARK, {0, -1.15, 1.1, 0.2, 0.5, 0.2, 0.5, 1, -0.5, 1, -0.5, 0.2, -1.1, 0.2}},
        {"fill", GREEN, {0, -0.85, 0.72, 0.02, 0.3, 0.02, 0.3, 0.8, -0.3, 0.8, -0.3, 0.02, -0.72, 0.02}}},
    ability = {{"fill", "#c9a2ff", {0, -0.92, 0.22, -0.22, 0.92, 0, 0.22, 0.22, 0, 0.92, -0.22, 0.22, -0.92, 0,
        -0.22, -0.22}}},
    time = {{"arc", STEEL, {0, 0, 0.64, 0.82, 0, 360}}, {"line", STEEL, {0, -0.45, 0, 0.05, 0.35, 0.25}, 0.16}},
    population = {{"disc", "#f0cfa8", {0, -0.42, 0.38}}, {"arc", BLUE, {0, 0.82, 0, 0.75, 270, 450}}},
    alarm = {{"fill", RED, {0, -0.9, 0.95, 0.78, -0.95, 0.78}}, {"line", "#ffffff", {0, -0.3, 0, 0.22}, 0.2},
        {"disc", "#ffffff", {0, 0.52, 0.12}}},
    done = {{"line", GREEN, {-0.7, 0.05, -0.2, 0.55, 0.72, -0.55}, 0.28}},
    gold = coins,
    sell = coins,
    wood = {
        {"disc", BARK, {0, -0.38, 0.48}}, {"disc", BARK, {-0.46, 0.38, 0.48}}, {"disc", BARK, {0.46, 0.38, 0.48}},
        {"disc", WOOD, {0, -0.38, 0.33}}, {"disc", WOOD, {-0.46, 0.38, 0.33}}, {"disc", WOOD, {0.46, 0.38, 0.33}},
    },
    stone = {{"fill", "#8d939c", {-0.85, 0.65, -0.65, -0.25, -0.05, -0.72, 0.65, -0.4, 0.88, 0.65}},
        {"fill", "#bcc2ca", {-0.65, -0.25, -0.05, -0.72, 0.65, -0.4, 0.1, 0.05}}},
    metal = {{"fill", "#7f93a8", {-0.92, 0.55, -0.68, -0.1, 0.68, -0.1, 0.92, 0.55}},
        {"fill", "#cddbe8", {-0.68, -0.1, -0.42, -0.52, 0.42, -0.52, 0.68, -0.1}}},
    food = {{"disc", "#e0523f", {0, 0.18, 0.68}}, {"fill", GREEN, {0, -0.4, 0.2, -0.88, 0.62, -0.85, 0.4, -0.48}}},
    lives = {{"disc", RED, {-0.4, -0.3, 0.48}}, {"disc", RED, {0.4, -0.3, 0.48}},
        {"fill", RED, {-0.78, 0, 0, -0.3, 0.78, 0, 0, 0.85}}},
}

local function own_picture(name)
    return options.icons and options.icons[name]
end

-- For what has no icon: its initial, on a colour of its own.
local function draw_initial(name, x, y, size)
    local sum = 0
    for i = 1, #name do
        sum = sum + name:byte(i) * i
    end
    local colour = {0.5 + 0.25 * math.sin(sum), 0.5 + 0.25 * math.sin(sum + 2.1), 0.5 + 0.25 * math.sin(sum + 4.2), 1}
    draw.circle(x, y, 0.46 * size, {colour = colour, outline = "#00000080"})
    local initial = (name:match("^[\0-\127\194-\244][\128-\191]*") or ""):upper()
    draw.text(initial, x, y, {size = 0.58 * size, font = "bold", align = "centre", anchor = "middle", shadow = true})
end

local function draw_stroke(stroke, x, y, half)
    local kind, colour, at = stroke[1], stroke[2], stroke[3]
    if kind == "disc" then
        draw.circle(x + at[1] * half, y + at[2] * half, at[3] * half, colour)
    elseif kind == "arc" then
        draw.arc(x + at[1] * half, y + at[2] * half, at[3] * half, at[4] * half, at[5], at[6], colour)
    else
        local points = {}
        for i = 1, #at, 2 do
            points[i], points[i + 1] = x + at[i] * half, y + at[i + 1] * half
        end
        if kind == "fill" then
            draw.polygon(points, colour)
        else
            draw.line(points, colour, stroke[4] * half)
        end
    end
end

---Centred on x and y.
---@param name string
---@param x number
---@param y number
---@param size number
---@param otherwise? string the icon to draw if there is none of that name
function icons.draw(name, x, y, size, otherwise)
    local picture, shape = own_picture(name), icons.shapes[name] or icons.shapes[otherwise or ""]
    if picture then
        draw.image(picture, x - size / 2, y - size / 2, size, size)
    elseif shape then
        for _, stroke in ipairs(shape) do
            draw_stroke(stroke, x, y, size / 2)
        end
    else
        draw_initial(name, x, y, size)
    end
end

local STAT_ICONS = {
    {"^weapons.*range", "range"}, {"^weapons", "attack"}, {"^health", "hold"}, {"^mover", "move"},
    {"^gatherer%.capacity", "deposit"}, {"^gatherer", "gather"}, {"^builder", "build"}, {"^vision", "range"},
}

-- Research has no model, so it is shown by the first stat that it changes.
local function research_icon(research)
    local stat = research and research[1] and research[1].stat or ""
    for _, rule in ipairs(STAT_ICONS) do
        if stat:find(rule[1]) then
            return rule[2]
        end
    end
end

---A type's portrait, in a player's colour.
---@param name string
---@param x number
---@param y number
---@param size number
---@param player? integer
function icons.type(name, x, y, size, player)
    local components = match.type(name)
    local portrait = components and not own_picture(name) and world.portrait({type = name, player = player})
    if portrait then
        draw.image(portrait, x - size / 2, y - size / 2, size, size)
    elseif components and components.research then
        icons.draw(name, x, y, 0.78 * size, research_icon(components.research))
        icons.draw("better", x + 0.3 * size, y + 0.3 * size, 0.34 * size)
    else
        icons.draw(name, x, y, own_picture(name) and size or 0.78 * size)
    end
end

return icons
