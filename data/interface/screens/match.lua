-- Lies over the HUD for the whole of a match: pause, speed, the ways into the menus, and the watch for its end.
local sounds = require "sounds"
local theme = require "theme"
local ui = require "ui"

local screen = {passive = true, least_size = {950, 530},
    menu_button = true, speeds = {0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 8}}

local SECONDS_BEFORE_RESULTS = 2

function screen:open()
    if network.status() then
        screens.push("screens.network")
    end
    if app.status().replay and screens.exists("screens.replay_bar") then
        screens.push("screens.replay_bar")
    end
end

---The next speed in that direction, or the same one at the end of the list.
---@param speed number
---@param direction 1|-1
---@return number
function screen.next_speed(speed, direction)
    local speeds = screen.speeds
    for i = direction > 0 and 1 or #speeds, direction > 0 and #speeds or 1, direction do
        if (speeds[i] - speed) * direction > 0.001 then
            return speeds[i]
        end
    end
    return speed
end

local function take_keys(status)
    if keys.take("cancel") then
        screens.push("screens.pause")
    elseif keys.take("console") then
        screens.push("screens.console")
    elseif app.game().has_menu and not status.outcome and not status.replay and keys.take("quit") then
        require("screens.pause").confirm_quit()
    elseif keys.take("pause") then
        app.set_paused(not status.paused)
    elseif keys.take("faster") then
        app.set_speed(screen.next_speed(status.speed, 1))
    elseif keys.take("slower") then
        app.set_speed(screen.next_speed(status.speed, -1))
    end
end

local function draw_banner(title, text, colour)
    local box = ui.screen():place(640, 96, 0.5, 0.26)
    local left, right = box:columns(2)
    draw.rectangle(left.x, left.y, left.width, left.height, {colour = "#05080e00", to = "#05080ec8", across = true})
    draw.rectangle(right.x, right.y, right.width, right.height, {colour = "#05080ec8", to = "#05080e00", across = true})
    ui.rule(box:top(0, 8), colour)
    ui.rule(box:bottom(0, 8), colour)
    if text then
        ui.label(box:bottom(26), text, {align = "centre", size = theme.size - 1, shadow = true})
    end
    ui.label(box, title, {size = 38, font = theme.title_font, colour = colour, align = "centre", shadow = true})
end

-- A moment passes first, so that the player sees the last blow.
function screen:watch_for_end(status, elapsed)
    if status.outcome and not self.since_end then
        sounds.play(status.outcome)
    end
    self.since_end = status.outcome and (self.since_end or 0) + elapsed or nil
    self.has_shown_end = self.has_shown_end and status.outcome
    if not status.outcome or self.has_shown_end or not screens.is_active() then
        return
    end
    local title, colour = require("screens.results").headline(status.outcome)
    draw.opacity(self.since_end * 3)
    draw_banner(title, nil, colour)
    draw.opacity(1)
    if self.since_end > SECONDS_BEFORE_RESULTS then
        self.has_shown_end = true
        screens.push("screens.results")
    end
end

function screen:frame(elapsed)
    local status = app.status()
    take_keys(status)
    if self.menu_button and ui.button(ui.screen():inset(8):place(84, 36, 1, 0), tr("Menu")) then
        screens.push("screens.pause")
    end
    require("screens.quick_saves").frame(status)
    self:watch_for_end(status, elapsed)
    if status.halted and not self.has_shown_halt then
        self.has_shown_halt = true
        ui.dialog {title = tr("The match has stopped"), text = status.halted}
    end
    if status.replay or not screens.is_active() then
        return
    end
    if status.paused and not status.outcome then
        local key = keys.of("pause")
        draw_banner(tr("Paused"), key and tr("Press {1} to go on", tr(key)), theme.accent)
    elseif status.speed ~= 1 then
        local box = ui.screen():place(120, 26, 0.5, 0)
        box.y = 48
        draw.rectangle(box.x, box.y, 120, 26, {colour = theme.panel_low, radius = 13, outline = theme.edge})
        ui.label(box, tr("Speed {1}×", status.speed), {align = "centre", size = theme.size - 2, colour = theme.accent})
    end
end

return screen
