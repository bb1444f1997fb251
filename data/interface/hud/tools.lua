-- The list of controls, the figures, the overlays of routes, the sandbox's key, and the loading of models.
local labels = require("hud.labels")
local style = require("hud.style")
local ui = require("ui")

local tools = {}

local OVERLAYS = {
    {name = "grid", label = "Blocked cells and steep edges", colour = "#ff463cdc"},
    {name = "graph", label = "Coarse graph", colour = "#ffe15a6e"},
    {name = "routes", label = "Routes", colour = "#ffffffe6"},
    {name = "flow", label = "Flow", colour = "#46e1ffdc"},
}

-- A meaning, then actions and words that say how to do it.
local HELP = {
    {"Select", {"select"}, "{1}, or drag a box"},
    {"Select all of a type", {}, "Double click"},
    {"Move, attack, work", {"order"}, "{1}"},
    {"Add, or queue", {"add"}, "{1}, held"},
    {"Build", {"build"}, "{1}, or the middle button"},
    {"Attack-move", {"attack_move"}, "{1}"},
    {"Stop, hold, patrol", {"stop", "hold", "patrol"}, "{1}  {2}  {3}"},
    {"Stance, formation", {"stance", "formation"}, "{1}  {2}"},
    {"Set a group", {"assign"}, "{1} and a digit"},
    {"Idle worker, army", {"idle_worker", "army"}, "{1}, {2}"},
    {"Go to the last alert", {"alert"}, "{1}"},
    {"Go to the selection", {"home"}, "{1}"},
    {"Pan", {"forward", "back", "left", "right"}, "{1}  {2}  {3}  {4}, or the edges"},
    {"Spin", {"spin_left", "spin_right"}, "{1}  {2}"},
    {"Rotate and tilt", {"rotate"}, "{1}, dragged"},
    {"Zoom", {"zoom_out", "zoom_in"}, "{1}  {2}, or the wheel"},
    {"Pause, slower, faster", {"pause", "slower", "faster"}, "{1}  {2}  {3}"},
    {"Cancel, or the menu", {"cancel"}, "{1}"},
    {"Performance, routes", {"performance", "overlay"}, "{1}  {2}"},
    {"Quick save, load", {"quick_save", "quick_load"}, "{1}  {2}"},
    {"Scatter everyone", {"scatter"}, "{1}", sandbox = true},
}
local SPELT_OUT = {["."] = "Full stop", [","] = "Comma"}
local ROW = 21
local HINT_SECONDS = 30

local shows_help, shows_figures = false, false
local overlay = 0 -- counts through them, then all at once

---@param hud Hud
function tools.update(hud)
    if keys.take("help") or (shows_help and keys.take("cancel")) then
        shows_help = not shows_help
    end
    if keys.take("performance") then
        shows_figures = not shows_figures
    end
    if keys.take("overlay") then
        overlay = (overlay + 1) % (#OVERLAYS + 2)
    end
    if hud.status.sandbox and keys.take("scatter") then
        match.order("scatter")
    end
end

local function draw_rows(rows, panel, column)
    style.panel(panel)
    for index, row in ipairs(rows) do
        local y = panel.y + 10 + (index - 1) * ROW
        local room = panel.width - 28
        local colour = row.colour or style.dim
        draw.text(row[1], panel.x + 14, y, {size = 14, colour = colour, fit = row[2] and column or room})
        draw.text(row[2] or "", panel.x + 14 + column, y, {size = 14, colour = style.text, fit = room - column})
    end
end

local function help_rows(status)
    local rows = {}
    for _, row in ipairs(HELP) do
        local names = {}
        for index, action in ipairs(row[2]) do
            local key = keys.of(action) or "(no key)"
            names[index] = tr(SPELT_OUT[key] or key)
        end
        rows[#rows + 1] = (status.sandbox or not row.sandbox) and {tr(row[1]), tr(row[3], table.unpack(names))} or nil
    end
    return rows
end

local function figure_rows(status)
    local figures, pose = match.performance(), camera.get()
    local frame = math.max(figures.frame_seconds, 1e-6)
    return {
        {tr("Frame"), ("%.1f ms, %.0f a second"):format(1000 * frame, 1 / frame)},
        {tr("Tick"), ("%.2f ms, number %d"):format(1000 * figures.tick_seconds, status.tick)},
        {tr("Entities"), figures.entities},
        {tr("Draw calls"), figures.draw_calls},
        {tr("Triangles"), figures.triangles},
        {tr("Camera"), ("%.0f, %.0f from %.0f m"):format(pose.x, pose.z, pose.distance)},
        {figures.renderer or ""},
    }
end

---@param hud Hud
function tools.draw(hud)
    local rows = shows_figures and figure_rows(hud.status) or {}
    for index, shown in ipairs(OVERLAYS) do
        if overlay == index or overlay > #OVERLAYS then
            world.overlay(shown.name, shown.colour)
            rows[#rows + 1] = {tr(shown.label), colour = shown.colour:sub(1, 7)}
        end
    end
    if hud.status.loaded < 1 then
        rows[#rows + 1] = {tr("Loading models: {1}%", math.floor(100 * hud.status.loaded))}
    end
    local width = draw.size()
    if #rows > 0 then
        draw_rows(rows, ui.box(width - 290 - style.margin, 56, 290, #rows * ROW + 18), 86)
    elseif hud.status.seconds < HINT_SECONDS and not shows_help and labels.key("help") then
        style.tag(tr("{1} shows the controls", labels.key("help")), width - style.margin, 56,
            {right = true, size = 14, colour = style.text})
    end
    if shows_help then
        rows = help_rows(hud.status)
        draw_rows(rows, ui.screen():place(420, #rows * ROW + 18, 0.5, 0.3), 170)
    end
end

return tools
