-- The end of a match: who won, a table of figures, and a graph of each over time.
local theme = require "theme"
local ui = require "ui"

local screen = {least_size = {1000, 680}}

-- One that is zero for everyone throughout is left out.
screen.figures = {
    {key = "units", label = "Units"},
    {key = "buildings", label = "Buildings"},
    {key = "gathered", label = "Gathered"},
    {key = "trained", label = "Trained"},
    {key = "kills", label = "Kills"},
    {key = "losses", label = "Losses"},
}

---A game may set this, to end each player's row with a few words of its own.
---@type (fun(player: integer): string)?
screen.remark = nil

local ROW_HEIGHT, MOST_ROWS = 30, 5

---@param outcome? string
---@return string title, Colour colour
function screen.headline(outcome)
    if outcome == "victory" then
        return tr("Victory"), theme.accent
    elseif outcome == "defeat" then
        return tr("Defeat"), theme.bad
    end
    return outcome and tr("The match is over") or tr("The match so far"), theme.text
end

function screen:open()
    self.status, self.results, self.shown, self.tab = app.status(), app.results(), {}, 1
    for _, figure in ipairs(self.figures) do
        local column = {label = tr(figure.label), series = {}, best = 0}
        local is_used = false
        for i, player in ipairs(self.results.players) do
            local values = player.figures[figure.key]
            column.series[i] = {name = tr(player.name), colour = player.colour, values = values}
            column.best = math.max(column.best, values[#values])
            is_used = is_used or math.max(table.unpack(values)) > 0
        end
        self.shown[#self.shown + 1] = is_used and column or nil
    end
end

function screen:player_row(row, index)
    local player = self.results.players[index]
    draw.rectangle(row.x, row.y, row.width, row.height - 2,
        {colour = draw.fade(player.colour, 0.28), to = "#ffffff08", across = true, radius = 3})
    draw.rectangle(row.x, row.y, 4, row.height - 2, player.colour)
    row:left(14)
    row:bottom(2)
    local is_marked = player.number == self.status.player and player.name ~= "You"
    ui.label(row:left(170), is_marked and tr("{1} (you)", tr(player.name)) or tr(player.name))
    ui.label(row:left(80), tr("Team {1}", player.team), {colour = theme.dim, size = theme.size - 2})
    local has_won = player.team == self.results.winner
    ui.label(row:left(70), has_won and tr("Won") or (player.defeated or self.results.winner) and tr("Lost") or "",
        {colour = has_won and theme.good or theme.bad, size = theme.size - 2})
    if self.remark then
        ui.label(row:right(130):inset(12, 0), self.remark(player.number), {align = "right", font = theme.bold_font})
    end
    for i, cell in ipairs({row:columns(#self.shown)}) do
        local values = self.shown[i].series[index].values
        local is_best = values[#values] == self.shown[i].best and values[#values] > 0
        ui.label(cell:inset(12, 0), math.floor(values[#values]), {align = "right", font = is_best and theme.bold_font})
    end
end

function screen:table(box)
    local count = #self.results.players
    local heading = box:top(24)
    heading:right(count > MOST_ROWS and 14 or 0)
    heading:right(self.remark and 130 or 0)
    ui.label(heading:left(334), tr("After {1}", ui.clock(self.results.times[#self.results.times])),
        {colour = theme.dim, size = theme.size - 2})
    for i, cell in ipairs({heading:columns(#self.shown)}) do
        ui.label(cell:inset(12, 0), self.shown[i].label, {align = "right", colour = theme.dim, size = theme.size - 2})
    end
    ui.scroll(box:top(math.min(count, MOST_ROWS) * ROW_HEIGHT, 10), count * ROW_HEIGHT, function(content)
        for index = 1, count do
            self:player_row(content:top(ROW_HEIGHT), index)
        end
    end)
end

function screen:frame()
    local title, colour = self.headline(self.status.outcome)
    local has_graph = #self.shown > 0
    local height = has_graph and 640 or 190 + math.min(#self.results.players, MOST_ROWS) * ROW_HEIGHT
    local box = ui.window(title, has_graph and 960 or 680, height, colour)
    local footer = box:bottom(42, 16)
    self:table(box)
    if has_graph then
        local labels = {}
        for i, column in ipairs(self.shown) do
            labels[i] = column.label
        end
        self.tab = ui.tabs(box:top(34, 8), labels, self.tab)
        ui.graph(box, self.shown[self.tab].series, {times = self.results.times})
    end

    if ui.button(footer:left(200), has_graph and tr("Back to the map") or tr("Back")) or ui.back() then
        screens.pop()
    end
    local has_menu = app.game().has_menu
    local can_restart = self.status.can_restart and not self.status.replay
    local leaves = has_menu or not can_restart -- Quit is not to be urged on someone who could play again
    if ui.button(footer:right(200, 12), has_menu and tr("Main menu") or tr("Quit"), {primary = leaves}) then
        (has_menu and app.leave or app.quit)()
    end
    if can_restart and ui.button(footer:right(170), tr("Play again"), {primary = not leaves}) then
        app.restart()
    end
end

return screen
