-- Lies over a network match: the chat, who is slow or gone, and what has become of the connection.
local chat = require "network.chat"
local theme = require "theme"
local ui = require "ui"

local screen = {passive = true}

local CHAT_WIDTH, SHOWN_LINES, LINE_SECONDS, DESYNC_SECONDS = 520, 7, 12, 30
local CHAT_CLEARANCE = 176 -- above the panel of what is selected
local MARGIN, GONE_SECONDS = 8, 60

function screen:open()
    self.log = {count = select(2, network.notices())}
    self.left_at = {}
end

-- What the player is waiting for, if anything.
local function describe_wait(status)
    if status.phase == "reconnecting" then
        return tr("The connection was lost. Calling the host again…")
    elseif status.phase ~= "playing" then
        return nil
    elseif status.behind > 2 then
        return tr("Catching up: {1} behind", ui.clock(status.behind))
    end
    local awaited, loading = {}, {}
    for _, member in ipairs(status.members) do
        if member.state == "slow" and member.is_me then
            return tr("The others are waiting for your machine")
        end
        awaited[#awaited + 1] = member.state == "slow" and member.name or nil
        loading[#loading + 1] = member.state == "loading" and not member.is_me and member.name or nil
    end
    if #awaited > 0 then
        return tr("Waiting for {1}", table.concat(awaited, ", "))
    elseif status.stalled > 1 then
        return #loading > 0 and tr("Waiting for {1} to load", table.concat(loading, ", ")) or tr("Waiting for the host")
    end
end

local function draw_wait(text)
    local style = {size = theme.size + 1, font = theme.bold_font, colour = theme.accent, align = "centre"}
    local box = ui.screen():place(math.min(draw.measure(text, style) + 48, 900), 38, 0.5, 0)
    box.y = 60
    draw.rectangle(box.x, box.y, box.width, box.height, {colour = theme.panel_low, radius = 19, outline = theme.accent})
    ui.label(box:inset(16, 0), text, style)
end

local function describe_member(member)
    local troubles = {gone = "has gone", loading = "loading", catching_up = "behind", slow = "slow"}
    if member.replaced then
        return tr("a bot is playing"), theme.dim
    elseif troubles[member.state] then
        return tr(troubles[member.state]), member.state == "gone" and theme.bad or theme.accent
    end
    return member.is_host and tr("host") or tr("{1} ms", member.ping), theme.dim
end

local function host_button(row, member, has_bot)
    local options = {size = theme.size - 3, id = member.id}
    if member.state == "gone" then
        if has_bot and not member.replaced and ui.button(row:right(104, 8):inset(0, 2), tr("Use a bot"), options) then
            network.replace(member.id)
        end
    elseif not member.is_me and ui.button(row:right(104, 8):inset(0, 2), tr("Remove"), options) then
        ui.dialog {title = tr("Remove {1}?", member.name), text = tr("They cannot come back to their seat."),
            buttons = {{label = tr("Cancel")},
                {label = tr("Remove"), action = function() network.remove(member.id) end}}}
    end
end

-- Everyone while the chat is open; otherwise only the players who are in trouble.
function screen:draw_members(status)
    local shown = {}
    for _, member in ipairs(status.members) do
        local is_troubled = member.seat and not member.replaced
            and member.state ~= "playing" and member.state ~= "finished"
        self.left_at[member.id] = member.state == "gone" and (self.left_at[member.id] or screens.time()) or nil
        local is_old_news = self.left_at[member.id] and screens.time() - self.left_at[member.id] > GONE_SECONDS
        shown[#shown + 1] = (self.line or (is_troubled and not is_old_news)) and member or nil
    end
    if #shown == 0 then
        return
    end
    local height = #shown * 28 + 16 + (self.line and 24 or 0)
    local whole = ui.screen():inset(MARGIN, 104):place(status.is_host and 380 or 290, height, 1, 0)
    local box = ui.panel(whole, {padding = 8}):inset(4, 0)
    self.has_bot = self.has_bot or #app.bot_levels() > 0
    for _, member in ipairs(shown) do
        local row = box:top(28)
        if status.is_host and (self.line or member.state == "gone") then
            host_button(row, member, self.has_bot)
        end
        local text, colour = describe_member(member)
        ui.label(row:right(110), text, {size = theme.size - 3, colour = colour, align = "right"})
        ui.label(row, member.name, {size = theme.size - 1, colour = not member.seat and theme.dim or nil})
    end
    if self.line then
        ui.label(box, tr("Input delay: {1} ms", math.floor(status.input_delay * 1000 + 0.5)),
            {size = theme.size - 3, colour = theme.faint})
    end
end

function screen:type_line(box, status)
    local is_watching = not (status.me and status.me.seat)
    for _, event in ipairs(input.typed(true)) do
        self.to_team = self.to_team ~= (event.control == "Tab")
    end
    local is_cancelled = ui.back()
    local inside = ui.panel(box, {padding = 5})
    local hearers = is_watching and not status.is_host and tr("Spectators")
        or self.to_team and tr("Team") or tr("Everyone")
    if ui.button(inside:left(104, 5), hearers, {size = theme.size - 2, tooltip = tr("Tab switches")}) then
        self.to_team = not self.to_team
    end
    local line, entered = ui.text_field(inside, self.line, {focus = "always", limit = 120})
    if entered then
        chat.send(line, self.to_team)
    end
    self.line = not entered and not is_cancelled and line or nil
end

function screen:draw_log(box)
    local bottom = box.y - 6
    for i = #self.log, math.max(#self.log - SHOWN_LINES + 1, 1), -1 do
        local line = self.log[i]
        local left = (line.kind == "desync" and DESYNC_SECONDS or LINE_SECONDS) - (screens.time() - line.time)
        if self.line or left > 0 then
            local style = chat.style(line, box.width - 20)
            local width, height = draw.measure(line.text, style)
            bottom = bottom - height - 8
            draw.opacity(self.line and 1 or math.min(left, 1))
            draw.rectangle(box.x, bottom, width + 20, height + 6, {colour = "#0c1119d0", radius = theme.radius})
            draw.text(line.text, box.x + 10, bottom + 3, style)
        end
    end
    draw.opacity(1)
end

-- With a winner, the results say all that is needed. The picture lags a little, so it is given a second.
function screen:watch_for_end(status)
    local is_over = status.phase == "failed" or status.phase == "ended"
    self.over_since = is_over and (self.over_since or screens.time()) or nil
    if is_over and screens.time() - self.over_since > 1 and not self.has_shown_end
        and not app.status().outcome then
        self.has_shown_end = true
        ui.dialog {title = tr("The match is over"),
            text = status.error and chat.sentence(status.error) or tr("It has reached its last tick."),
            buttons = {{label = tr("Look around")}, {label = tr("Leave"), primary = true, action = app.leave}}}
    end
end

function screen:frame()
    local status = network.status()
    if not status then
        return
    end
    chat.update(self.log)
    if not screens.is_active() then
        return
    end
    local box = ui.screen():inset(0, CHAT_CLEARANCE):place(CHAT_WIDTH, 42, 0.5, 1)
    if self.line then
        self:type_line(box, status)
    elseif keys.take("chat") then
        self.line, self.to_team = "", false
        for _, event in ipairs(input.typed(true)) do -- what follows the key within a slow frame
            self.line = self.line .. (event.text or "")
        end
    end
    self:draw_log(box)
    self:draw_members(status)
    local wait = describe_wait(status)
    if wait then
        draw_wait(wait)
    end
    self:watch_for_end(status)
end

return screen
