-- Lies over a replay: its timeline, its speed, and whose eyes it is seen through.
local theme = require "theme"
local ui = require "ui"

local screen = {passive = true, skip_seconds = 10}

local SECONDS_BETWEEN_DRAGGED_SEEKS = 0.25

local function triangle(x, y, width)
    draw.polygon({x, y - 7, x + width, y, x, y + 7}, theme.text)
end

local function tip(text, action)
    local key = keys.of(action)
    return key and tr("{1} ({2})", text, tr(key)) or text
end

local function skip_button(box, direction, timeline)
    local action = direction < 0 and "skip_back" or "skip_forward"
    local text = direction < 0 and tr("Back {1} s", screen.skip_seconds) or tr("On {1} s", screen.skip_seconds)
    if ui.button(box, "", {tooltip = tip(text, action)}) or keys.take(action) then
        saves.seek(timeline.now + direction * screen.skip_seconds)
    end
    local x, y = box:middle()
    triangle(x - 8 * direction, y, 9 * direction)
    triangle(x, y, 9 * direction)
end

local function play_button(box, status, timeline)
    local is_still = status.paused or timeline.ended
    local text = timeline.ended and tr("Watch again") or is_still and tr("Play") or tr("Pause")
    if ui.button(box, "", {tooltip = tip(text, "pause")}) then
        app.set_paused(not is_still)
        if timeline.ended then
            saves.seek(timeline.first)
        end
    end
    local x, y = box:middle()
    if is_still then
        triangle(x - 5, y, 12)
    else
        draw.rectangle(x - 6, y - 7, 4, 14, theme.text)
        draw.rectangle(x + 2, y - 7, 4, 14, theme.text)
    end
end

local function speed_buttons(box, speed)
    local next_speed = require("screens.match").next_speed
    for _, direction in ipairs({-1, 1}) do
        local options = {disabled = next_speed(speed, direction) == speed,
            tooltip = direction < 0 and tip(tr("Slower"), "slower") or tip(tr("Faster"), "faster")}
        if ui.button(direction < 0 and box:left(30) or box:right(30), direction < 0 and "−" or "+", options) then
            app.set_speed(next_speed(speed, direction))
        end
    end
    ui.label(box, tr("{1}×", speed), {align = "centre", colour = speed == 1 and theme.text or theme.accent})
end

local function eyes_list(box)
    local numbers, labels, index = {0}, {tr("See everything")}, 1
    for _, number in ipairs(match.players()) do
        if number > 0 then
            numbers[#numbers + 1], labels[#labels + 1] = number, tr("See as {1}", tr(match.player(number).name))
            index = number == match.status().player and #numbers or index
        end
    end
    local chosen, changed = ui.dropdown(box, labels, index)
    if changed then
        match.watch(numbers[chosen])
    end
end

-- A seek takes a moment, so a drag asks for a few each second, and for the last place when it ends.
function screen:timeline_row(row, timeline)
    local now, end_label, start_label = self.dragged or timeline.now, row:right(62), row:left(62)
    local value, changed, dragging = ui.slider(row, now, timeline.first, timeline.last)
    self.dragged = (changed or (dragging and self.dragged)) and value or nil
    self.wanted = changed and value or self.wanted
    if self.wanted and (not dragging or screens.time() - (self.sought_at or -1) > SECONDS_BETWEEN_DRAGGED_SEEKS) then
        saves.seek(self.wanted)
        self.wanted, self.sought_at = nil, screens.time()
    end
    ui.label(start_label, ui.clock(value), {font = theme.bold_font})
    ui.label(end_label, ui.clock(timeline.last), {align = "right", colour = theme.dim})
end

function screen:frame()
    local status, timeline = app.status(), saves.timeline()
    local remark = timeline.differs and tr("Recorded with another version, so it is corrected as it plays.")
        or timeline.cut and tr("The recording was cut short.")
    local box = ui.screen():place(460, remark and 104 or 84, 0.5, 0)
    box.y = 8
    box = ui.panel(box, {padding = 10})
    self:timeline_row(box:top(26, 8), timeline)
    local row = box:top(30, 4)
    skip_button(row:left(38, 4), -1, timeline)
    play_button(row:left(46, 4), status, timeline)
    skip_button(row:left(38, 16), 1, timeline)
    speed_buttons(row:left(116, 16), status.speed)
    eyes_list(row)
    if remark then
        ui.label(box, remark, {align = "centre", size = theme.size - 3, colour = theme.accent})
    end
end

return screen
