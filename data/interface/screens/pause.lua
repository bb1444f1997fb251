-- The menu within a match, which waits meanwhile unless other people are in it.
local theme = require "theme"
local ui = require "ui"

local screen = {least_size = {420, 680}}

local BUTTON_HEIGHT, GAP = 42, 10

-- Asks first, if there is a match to lose.
local function confirm(title, label, action)
    local status = app.status()
    if status.outcome or status.replay then
        return action()
    end
    local shared = network.status()
    ui.dialog {title = title,
        text = not shared and tr("What is not saved will be lost.")
            or shared.is_host and tr("You are the host, so the match will end for everyone.")
            or tr("The others will play on without you."),
        buttons = {{label = tr("Cancel")}, {label = label, primary = true, action = action}}}
end

function screen.confirm_quit()
    confirm(tr("Quit the game?"), tr("Quit"), app.quit)
end

-- It is an order that a game's rules may define.
local function can_resign(status)
    for _, order in ipairs(match.defined_orders()) do
        if order.name == "resign" then
            return not status.outcome and match.status().can_order
        end
    end
    return false
end

function screen:confirm_resign()
    local function resign()
        match.order("resign")
        self.was_paused = false
        screens.pop()
    end
    ui.dialog {title = tr("Resign?"), text = tr("You will lose the match, and see its results."),
        buttons = {{label = tr("Cancel")}, {label = tr("Resign"), primary = true, action = resign}}}
end

function screen:open()
    local status = app.status()
    self.was_paused, self.entries = status.paused, {}
    app.set_paused(true)
    local function add(is_shown, label, action)
        if is_shown and (type(action) ~= "string" or screens.exists(action)) then
            table.insert(self.entries, {label = label, action = action})
        end
    end
    add(true, tr("Resume"), screens.pop)
    add(status.outcome or status.player == 0, tr("Results"), function() screens.replace("screens.results") end)
    add(not status.replay, tr("Save"), "screens.save")
    add(not status.shared, tr("Load"), "screens.load")
    add(true, tr("Settings"), "screens.settings")
    add(status.can_restart and not status.replay, tr("Restart"),
        function() confirm(tr("Start again?"), tr("Restart"), app.restart) end)
    add(can_resign(status), tr("Resign"), function() self:confirm_resign() end)
    add(app.game().has_menu or status.shared, tr("Leave the match"),
        function() confirm(tr("Leave the match?"), tr("Leave"), app.leave) end)
    add(true, tr("Quit"), screen.confirm_quit)
end

function screen:close()
    app.set_paused(self.was_paused)
end

local function speed_row(row, speed)
    local next_speed = require("screens.match").next_speed
    for _, direction in ipairs({-1, 1}) do
        local box = direction < 0 and row:left(BUTTON_HEIGHT) or row:right(BUTTON_HEIGHT)
        if ui.button(box, direction < 0 and "−" or "+", {disabled = next_speed(speed, direction) == speed}) then
            app.set_speed(next_speed(speed, direction))
        end
    end
    ui.label(row, tr("Speed {1}×", speed), {align = "centre", colour = theme.dim})
end

function screen:frame()
    if not screens.is_active() then
        return
    end
    local status = app.status()
    local height = #self.entries * (BUTTON_HEIGHT + GAP) + (status.shared and 92 or 144)
    local box = ui.window(status.shared and tr("Menu") or tr("Paused"), 340, height)
    for i, entry in ipairs(self.entries) do
        if ui.button(box:top(BUTTON_HEIGHT, GAP), entry.label, {primary = i == 1}) then
            if type(entry.action) == "string" then
                screens.push(entry.action)
            else
                entry.action()
            end
        end
    end
    if not status.shared then
        speed_row(box:bottom(34), status.speed)
    end
    if ui.back() or keys.take("cancel") then
        screens.pop()
    end
end

return screen
