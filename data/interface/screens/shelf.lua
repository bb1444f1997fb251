-- What the screens of saves and replays share: the list of files, and what the chosen one holds.
local theme = require "theme"
local ui = require "ui"

---@class Shelf
local Shelf = {least_size = {920, 640}}
Shelf.__index = Shelf

---@param kind "save"|"replay"
---@return Shelf
function Shelf.new(kind)
    local self = setmetatable({kind = kind, titles = {}}, Shelf)
    for _, map in ipairs(app.maps()) do
        self.titles[map.name] = tr(map.title)
    end
    self:refresh()
    return self
end

function Shelf:refresh()
    self.items, self.folder = saves.list(self.kind)
    self.index = #self.items > 0 and math.min(self.index or 1, #self.items) or nil
end

---@return StoredMatch?
function Shelf:chosen()
    return self.items[self.index or 0]
end

function Shelf:map_title(item)
    return self.titles[item.setup.map] or item.setup.map
end

function Shelf:name_of(item)
    return item.temporary and item.setup and item.setup.map ~= "" and self:map_title(item) or item.name
end

function Shelf:draw_row(item, row)
    local small = {size = theme.size - 3, colour = theme.dim}
    row = row:inset(0, 6)
    local top = row:top(21)
    ui.label(top:right(70), item.seconds and ui.clock(item.seconds) or "", {align = "right", colour = theme.dim})
    ui.label(top, self:name_of(item))
    ui.label(row:right(130), item.date, {size = small.size, colour = theme.dim, align = "right"})
    if item.error then
        ui.label(row, tr("Cannot be read"), {size = small.size, colour = theme.bad})
    elseif item.temporary then
        ui.label(row, tr("Recent match"), small)
    else
        ui.label(row, self:map_title(item), small)
    end
end

local function seat_name(item, seat)
    if seat.name ~= "" then
        return seat.name
    elseif seat.kind == "bot" then
        return seat.level == "" and tr("Bot") or tr("Bot: {1}", tr(seat.level:sub(1, 1):upper() .. seat.level:sub(2)))
    end
    return seat.player == item.player and tr("You") or tr("Player {1}", seat.player)
end

function Shelf:draw_details(box, item)
    if item.error then
        ui.label(box, tr("This file {1}.", item.error), {wrap = true, colour = theme.bad})
        return
    end
    local map = not item.setup.outside and self.titles[item.setup.map] and app.map(item.setup.map) or {}
    local seats = {}
    for _, seat in ipairs(item.setup.seats) do
        seats[#seats + 1] = seat.kind ~= "closed" and seat or nil
    end
    ui.heading(box:top(24, 8), self:map_title(item))
    if not item.exact then
        ui.label(box:bottom(38), tr("From Muster {1}, which plays a little differently.", item.engine),
            {wrap = true, size = theme.size - 3, colour = theme.accent})
    end
    if map.image then
        local side = math.min(box.width, box.height - 12 - 26 * #seats)
        ui.map_preview(box:top(side, 12):centre(side, side), map, item.setup.seats)
    end
    for _, seat in ipairs(seats) do
        local row, colour = box:top(26), theme.faint
        for _, place in ipairs(map.seats or {}) do
            colour = place.player == seat.player and place.colour or colour
        end
        local x, y = row:left(24, 10):middle()
        ui.player_badge(x, y, seat.player, colour)
        ui.label(row:right(70), seat.team > 0 and tr("Team {1}", seat.team) or "",
            {size = theme.size - 2, colour = theme.dim, align = "right"})
        ui.label(row, seat_name(item, seat))
    end
end

---@param box Box
---@param empty string
---@return boolean activated by a double click, boolean clicked
function Shelf:draw(box, empty)
    local details = box:right(280, 24)
    ui.label(box:bottom(18, 6), self.folder, {size = theme.size - 4, colour = theme.faint})
    local activated, clicked
    self.index, activated, clicked = ui.list(box, self.items, self.index,
        {row_height = 50, empty = empty, draw = function(item, row) self:draw_row(item, row) end})
    local step = (input.pressed("Down") and 1 or 0) - (input.pressed("Up") and 1 or 0)
    self.index = self.index and self.items[self.index + step] and self.index + step or self.index
    if self:chosen() then
        self:draw_details(details, self:chosen())
    end
    return activated, clicked
end

---Says why, if a call into `saves` has failed.
---@param title string
---@param succeeded boolean
---@param reason? string
---@return boolean succeeded
function Shelf.report(title, succeeded, reason)
    if not succeeded then
        ui.dialog {title = title, text = reason}
    end
    return succeeded
end

---The buttons that every shelf has, at the left of its footer.
---@param footer Box
function Shelf:draw_buttons(footer)
    if ui.button(footer:left(130, 12), tr("Back")) or ui.back() then
        screens.pop()
    end
    local item = self:chosen()
    if ui.button(footer:left(130, 12), tr("Delete"), {disabled = not item}) then
        local function delete()
            Shelf.report(tr("It could not be deleted"), saves.remove(self.kind, item.name))
            self:refresh()
        end
        ui.dialog {title = tr("Delete it for good?"), text = self:name_of(item) .. ", " .. item.date,
            buttons = {{label = tr("Cancel")}, {label = tr("Delete"), primary = true, action = delete}}}
    end
end

return Shelf
