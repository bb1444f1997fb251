-- Setting a match up: the map, who sits where, the teams and the seed. The profile remembers the last choices.
local theme = require "theme"
local ui = require "ui"

local screen = {least_size = {1040, 660}}

local LARGEST_SEED = 999999999

local function titled(name)
    return tr(name:sub(1, 1):upper() .. name:sub(2))
end

-- What a seat may be.
local function list_kinds()
    local levels, usual = app.bot_levels()
    local kinds = {{kind = "human", label = tr("You")}}
    for _, level in ipairs(levels) do
        kinds[#kinds + 1] = {kind = "bot", level = level, label = tr("Bot: {1}", titled(level)), usual = level == usual}
    end
    if #levels == 0 then
        kinds[2] = {kind = "bot", label = tr("Nobody"), usual = true}
    end
    kinds[#kinds + 1] = {kind = "closed", label = tr("Closed")}
    return kinds
end

function screen:kind_index(seat)
    local usual = 1
    for i, kind in ipairs(self.kinds) do
        if kind.kind == seat.kind and (kind.kind ~= "bot" or kind.level == seat.level) then
            return i
        end
        usual = kind.usual and i or usual
    end
    return usual
end

-- Only one seat is the player's, so the one that was takes this one's place.
function screen:seat_as(seat, kind)
    for _, other in ipairs(self.seats) do
        if kind.kind == "human" and other.kind == "human" then
            other.kind, other.level = seat.kind, seat.level
        end
    end
    seat.kind, seat.level = kind.kind, kind.level
end

function screen:choose_map(index)
    self.index = index
    self.name = self.maps[index] and self.maps[index].name or ""
    self.map = app.map(self.name)
    self.seats = self.map.setup and self.map.setup.seats or {}
    local last = profile.get("muster.seats." .. self.name)
    for i, seat in ipairs(self.seats) do
        local was = type(last) == "table" and #last == #self.seats and type(last[i]) == "table" and last[i] or seat
        local kind = self.kinds[self:kind_index(was)]
        seat.kind, seat.level, seat.team = kind.kind, kind.level, math.tointeger(was.team) or seat.team
    end
end

function screen:open()
    self.maps, self.kinds, self.seed = app.maps(), list_kinds(), tostring(math.random(99999))
    table.sort(self.maps, function(first, second) -- those for one player are the odd ones out
        return (first.seats > 1 and first.seats or math.huge) < (second.seats > 1 and second.seats or math.huge)
    end)
    local last, chosen, usual = profile.get("muster.map"), nil, 1
    for i, map in ipairs(self.maps) do
        chosen, usual = map.name == last and i or chosen, map.default and i or usual
    end
    self:choose_map(chosen or usual)
end

function screen:map_column(box)
    ui.heading(box:top(24, 8), tr("Map"))
    local index = ui.list(box, self.maps, self.index, {row_height = 50, empty = tr("This game has no maps."),
        draw = function(map, row)
            row = row:inset(0, 6)
            ui.label(row:top(21), tr(map.title))
            ui.label(row, map.seats == 1 and tr("1 player") or tr("{1} players", map.seats),
                {size = theme.size - 3, colour = theme.dim})
        end})
    if index ~= self.index then
        self:choose_map(index)
    end
end

function screen:preview_column(box)
    local summary = self.maps[self.index] or {title = "", description = ""}
    local heading = box:top(24, 8)
    if self.map.size then
        ui.label(heading:right(110), tr("{1} × {2} m", math.floor(self.map.size[1]), math.floor(self.map.size[2])),
            {size = theme.size - 3, colour = theme.dim, align = "right"})
    end
    ui.heading(heading, tr(summary.title))
    ui.map_preview(box:top(box.width, 12), self.map, self.seats)
    draw.clip(box:unpack())
    ui.label(box, tr(summary.description), {wrap = true, size = theme.size - 1, colour = theme.dim})
    draw.unclip()
end

function screen:seat_column(box)
    ui.heading(box:top(24, 8), tr("Players"))
    local labels, teams = {}, {}
    for i, kind in ipairs(self.kinds) do
        labels[i] = kind.label
    end
    for i, seat in ipairs(self.seats) do
        for team = #teams + 1, math.min(math.max(i, seat.team), 16) do
            teams[team] = tr("Team {1}", team)
        end
    end
    for i, seat in ipairs(self.seats) do
        local row = box:top(34, 8)
        local x, y = row:left(24, 10):middle()
        ui.player_badge(x, y, seat.player, seat.kind == "closed" and theme.faint or self.map.seats[i].colour)
        seat.team = ui.dropdown(row:right(116, 8), teams, seat.team, {disabled = seat.kind == "closed"})
        local index, changed = ui.dropdown(row, labels, self:kind_index(seat))
        if changed then
            self:seat_as(seat, self.kinds[index])
        end
    end

    local row = box:bottom(34)
    ui.label(row:left(64), tr("Seed"))
    if ui.button(row:right(116, 8), tr("Random")) then
        self.seed = tostring(math.random(LARGEST_SEED))
    end
    self.seed = ui.text_field(row, self.seed, {limit = 9}):gsub("%D", "")
    ui.tooltip(row, tr("The same seed and the same orders give the same match."))
end

-- Why the match cannot start, or else a remark.
function screen:objection()
    local teams, team_count, has_human = {}, 0, false
    for _, seat in ipairs(self.seats) do
        if seat.kind ~= "closed" then
            team_count, teams[seat.team] = team_count + (teams[seat.team] and 0 or 1), true
        end
        has_human = has_human or seat.kind == "human"
    end
    if self.map.error then
        return tr("This map cannot be read.")
    elseif team_count < math.min(#self.seats, 2) then
        return team_count == 0 and tr("Open a seat.") or tr("There must be two teams.")
    end
    return nil, not has_human and tr("You have no seat, so you will watch.")
end

function screen:start()
    profile.set("muster.map", self.name)
    profile.set("muster.seats." .. self.name, self.seats)
    app.start {map = self.name, seed = tonumber(self.seed) or 1, seats = self.seats}
end

function screen:frame()
    local box = ui.window(tr("New match"), 1000, 620)
    local footer = box:bottom(42, 20)
    self:map_column(box:left(220, 24))
    self:preview_column(box:left(320, 24))
    self:seat_column(box)

    local objection, remark = self:objection()
    if ui.button(footer:left(150), tr("Back")) or ui.back() then
        screens.pop()
    end
    local start = ui.button(footer:right(220, 16), tr("Start"), {primary = true, disabled = objection ~= nil})
    ui.label(footer, objection or remark or "", {align = "right", colour = objection and theme.bad or theme.dim})
    if start or (not objection and input.pressed("Return")) then
        self:start()
    end
end

return screen
