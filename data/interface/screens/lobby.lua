-- A lobby: the map, the seats and the chat. The engine goes on to the match when the host starts it.
local chat = require "network.chat"
local theme = require "theme"
local ui = require "ui"

local screen = {least_size = {1080, 700}}

local ROW, GAP = 32, 6

function screen:open()
    self.maps, self.log, self.line = app.maps(), {}, ""
    self.kinds = {{kind = "human", level = "", label = tr("Open")}}
    local levels, usual = app.bot_levels()
    for _, level in ipairs(levels) do
        local label = tr("Bot: {1}", tr((level:gsub("^%l", string.upper))))
        self.kinds[#self.kinds + 1] = {kind = "bot", level = level, label = label, usual = level == usual}
    end
    self.kinds[#self.kinds + 1] = {kind = "closed", level = "", label = tr("Closed")}
end

local function leave()
    network.leave()
    screens.pop()
end

local function labels_of(items, key)
    local labels = {}
    for i, item in ipairs(items) do
        labels[i] = tr(item[key])
    end
    return labels
end

-- Only a map of the game's own is looked up, since a stranger names it.
function screen:find_map(status)
    for index, map in ipairs(self.maps) do
        if map.name == status.map and not status.map_is_outside then
            if self.map_index ~= index then
                self.map_index, self.map = index, app.map(map.name)
            end
            return
        end
    end
    self.map_index, self.map = nil, nil
end

function screen:map_column(box, status)
    ui.heading(box:top(24, 8), tr("Map"))
    local labels = labels_of(self.maps, "title")
    if not self.map_index then
        labels[#labels + 1] = status.map
    end
    local index, changed =
        ui.dropdown(box:top(ROW, 10), labels, self.map_index or #labels, {disabled = not status.is_host})
    if changed and self.maps[index] then
        network.set_map(self.maps[index].name)
    end
    if self.map and self.map.seats and #self.map.seats == #status.seats then
        ui.map_preview(box:top(box.width, 12), self.map, status.seats)
        draw.clip(box:unpack())
        ui.label(box, tr(self.maps[self.map_index].description),
            {wrap = true, size = theme.size - 2, colour = theme.dim})
        draw.unclip()
    end
end

local function member_cell(box, member, status)
    if status.is_host and not member.is_me and ui.button(box:right(ROW, GAP), "×", {tooltip = tr("Remove")}) then
        network.remove(member.id)
    end
    draw.rectangle(box.x, box.y, box.width, box.height,
        {colour = member.is_me and draw.fade(theme.accent, 0.16) or "#ffffff0c", radius = theme.radius})
    box = box:inset(10, 0)
    local small = {size = theme.size - 3, align = "right", colour = member.ready and theme.good or theme.dim}
    ui.label(box:right(76), member.is_host and tr("Host") or member.ready and tr("Ready") or tr("Not ready"), small)
    small.colour = theme.faint
    ui.label(box:right(60), member.is_host and "" or tr("{1} ms", member.ping), small)
    ui.label(box, member.name, {font = member.is_me and theme.bold_font or nil})
end

function screen:empty_cell(box, number, seat, status)
    if seat.kind == "human" and ui.button(box:right(92, GAP), tr("Sit here")) then
        network.sit(number)
    end
    local current = 1
    for i, kind in ipairs(self.kinds) do
        local is_level = kind.level == seat.level or (seat.level == "" and kind.usual)
        current = kind.kind == seat.kind and is_level and i or current
    end
    local index, changed = ui.dropdown(box, labels_of(self.kinds, "label"), current, {disabled = not status.is_host})
    if changed then
        network.set_seat(number, self.kinds[index].kind, self.kinds[index].level)
    end
end

function screen:seat_row(row, number, status)
    local seat = status.seats[number]
    local look = self.map and self.map.seats and self.map.seats[number]
    local x, y = row:left(24, 10):middle()
    ui.player_badge(x, y, seat.player, seat.kind ~= "closed" and look and look.colour or theme.faint)
    local teams = {}
    for team = 1, math.max(#status.seats, seat.team) do
        teams[team] = tr("Team {1}", team)
    end
    local may_choose = seat.kind ~= "closed" and (status.is_host or (seat.member and seat.member.is_me))
    local team, changed = ui.dropdown(row:right(116, GAP), teams, seat.team, {disabled = not may_choose})
    if changed then
        network.set_team(number, team)
    end
    if seat.member then
        member_cell(row, seat.member, status)
    else
        self:empty_cell(row, number, seat, status)
    end
end

local function watchers_row(row, status)
    if status.me and status.me.seat and ui.button(row:right(116, GAP), tr("Only watch"), {size = theme.size - 2}) then
        network.sit(nil)
    end
    local names = 0
    local left = ui.label(row, tr("Watching:"), {size = theme.size - 2, colour = theme.dim})
    row:left(left, 8)
    for _, member in ipairs(status.members) do
        if not member.seat then
            names = names + 1
            local style = {size = theme.size - 2, font = theme.font}
            local cell = row:left(math.min(draw.measure(member.name, style) + 2, row.width), 14)
            ui.label(cell, member.name, style)
            if status.is_host and not member.is_me and ui.area(cell, {tooltip = tr("Click to remove")}) then
                network.remove(member.id)
            end
        end
    end
    if names == 0 then
        ui.label(row, tr("nobody"), {size = theme.size - 2, colour = theme.faint})
    end
end

function screen:chat_panel(box)
    local entered
    self.line, entered = ui.text_field(box:bottom(ROW, GAP), self.line,
        {placeholder = tr("Say something"), limit = 120, focus = "always", id = "chat"})
    if entered then
        chat.send(self.line)
        self.line = ""
    end
    draw.rectangle(box.x, box.y, box.width, box.height, {colour = theme.well, radius = theme.radius})
    box = box:inset(10, 6)
    local width, total = box.width - 16, 0
    for _, line in ipairs(self.log) do
        line.height = line.height or select(2, draw.measure(line.text, chat.style(line, width))) + 2
        total = total + line.height
    end
    ui.scroll(box, total, function(content)
        for _, line in ipairs(self.log) do
            draw.text(line.text, content.x, content:top(line.height).y, chat.style(line, width))
        end
    end, {follow = true})
end

local function footer_row(row, status)
    local has_left = ui.button(row:left(150, 16), tr("Leave"))
    local me, options = status.me, {primary = true, size = 18}
    local remark = status.refusal
    if status.is_host then
        options.disabled = status.refusal ~= nil
        if ui.button(row:right(220, 16), tr("Start"), options) then
            network.start()
        end
    elseif me and me.seat then
        options.primary = not me.ready
        if ui.button(row:right(220, 16), me.ready and tr("Not ready") or tr("Ready"), options) then
            network.set_ready(not me.ready)
        end
    end
    ui.label(row, tr(remark or (status.is_host and "" or "Waiting for the host to start.")),
        {align = "right", colour = theme.dim})
    return has_left
end

local function waiting_window(status)
    local box = ui.window(tr("Joining"), 460, 200)
    if ui.button(box:bottom(40):centre(190, 40), tr("Cancel")) or ui.back() then
        leave()
    end
    ui.label(box, tr("Calling {1}:{2}…", status.address, status.port), {align = "centre"})
end

function screen:frame()
    local status = network.status()
    if not status or status.phase == "failed" then
        leave()
        return status and ui.dialog {title = self.has_joined and tr("The lobby has closed") or tr("Cannot join"),
            text = chat.sentence(status.error)}
    elseif status.phase == "connecting" then
        return waiting_window(status)
    end
    self.has_joined = true
    self:find_map(status)
    chat.update(self.log)

    local title = status.address == "" and tr("Lobby on port {1}", status.port)
        or tr("Lobby at {1}:{2}", status.address, status.port)
    local box = ui.window(title, 1040, 660)
    local footer = box:bottom(42, 16)
    self:map_column(box:left(320, 24), status)
    ui.heading(box:top(24, 8), tr("Players"))
    for number = 1, #status.seats do
        self:seat_row(box:top(ROW, GAP - 2), number, status)
    end
    watchers_row(box:top(28, 8), status)
    local is_leaving = ui.back() and self.line == ""
    self:chat_panel(box)
    if footer_row(footer, status) or is_leaving then
        leave()
    end
end

return screen
