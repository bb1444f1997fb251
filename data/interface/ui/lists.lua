-- Scrolling, lists and drop-downs.
local boxes = require "ui.box"
local core = require "ui.core"
local panels = require "ui.panels"
local theme = require "theme"

local ui = {}

local BAR_WIDTH = 12
local UNITS_A_NOTCH = 60
local ROW_HEIGHT = 32
local MOST_DROPPED_ROWS = 10

local function drag_bar(state, bar, content_height)
    local length = math.max(bar.height * bar.height / content_height, math.min(28, bar.height / 2))
    local travel, reach = bar.height - length, content_height - bar.height
    local _, hovered, held, clicks = core.press(state, bar)
    local _, y = input.pointer()
    if clicks > 0 and travel > 0 then
        local along = y - bar.y - state.offset / reach * travel
        state.grip = state.grip or (along >= 0 and along <= length and along or length / 2)
        state.offset = math.max(math.min((y - state.grip - bar.y) / travel, 1), 0) * reach
    end
    state.grip = held and state.grip or nil
    draw.rectangle(bar.x + 4, bar.y, 6, bar.height, {colour = "#00000050", radius = 3})
    draw.rectangle(bar.x + 4, bar.y + state.offset / reach * travel, 6, length,
        {colour = (hovered or held) and theme.accent or theme.faint, radius = 3})
end

---@class ScrollOptions
---@field follow? boolean keeps to the end as the content grows, unless the player has scrolled away
---@field show? number[] the top and bottom of a part of the content to bring into view
---@field id? string|number

---Calls `fill` with a box as tall as the content, of which only what lies in `box` is shown.
---@param box Box
---@param content_height number
---@param fill fun(content: Box)
---@param options? ScrollOptions
function ui.scroll(box, content_height, fill, options)
    options = options or core.none
    local state = core.state("scroll", box, options.id)
    local reach = math.max(content_height - box.height, 0)
    local offset = options.follow and state.at_end ~= false and reach or state.offset or 0
    if options.show then
        offset = math.min(math.max(offset, options.show[2] - box.height), options.show[1])
    end
    if reach > 0 and core.hovered(box) then
        offset = offset - input.wheel() * UNITS_A_NOTCH
        input.take("Wheel")
    end
    state.offset = math.max(math.min(offset, reach), 0)
    local view = box:inset(0)
    if reach > 0 then
        drag_bar(state, view:right(BAR_WIDTH, 2), content_height)
    end
    state.at_end = state.offset >= reach - 1
    draw.clip(view:unpack())
    fill(boxes.box(view.x, view.y - state.offset, view.width, math.max(content_height, view.height)))
    draw.unclip()
end

---@class ListOptions
---@field row_height? number
---@field empty? string shown when there are no items
---@field draw? fun(item: any, row: Box, index: integer) by default, an item is its label
---@field id? string|number

---@param box Box
---@param items any[]
---@param index? integer of the chosen one
---@param options? ListOptions
---@return integer? index, boolean activated by a double click, boolean clicked
function ui.list(box, items, index, options)
    options = options or core.none
    local height = options.row_height or ROW_HEIGHT
    local state = core.state("list", box, options.id)
    local show = index and index ~= state.index and {(index - 1) * height, index * height} or nil
    local activated, any_clicked = false, false
    core.well(box)
    ui.scroll(box:inset(4), #items * height, function(content)
        local first = math.floor((box.y + 4 - content.y) / height) + 1
        for i = math.max(first, 1), math.min(first + math.ceil(box.height / height), #items) do
            local row = boxes.box(content.x, content.y + (i - 1) * height, content.width, height)
            local clicked, hovered, _, clicks = core.press(core.state("row", row), row)
            if clicked then
                index, activated, any_clicked = i, clicks > 1, true
            end
            if i == index then
                draw.rectangle(row.x, row.y, row.width, height, {colour = draw.fade(theme.accent, 0.3),
                    to = draw.fade(theme.accent, 0.08), across = true, radius = 3})
                draw.rectangle(row.x, row.y, 3, height, theme.accent)
            elseif hovered then
                draw.rectangle(row.x, row.y, row.width, height, {colour = "#ffffff14", radius = 3})
            end
            if options.draw then
                options.draw(items[i], row:inset(12, 0), i)
            else
                panels.label(row:inset(12, 0), items[i])
            end
        end
    end, {show = show, id = options.id})
    state.index = index
    if #items == 0 and options.empty then
        panels.label(box:inset(12), options.empty, {align = "centre", colour = theme.faint})
    end
    return index, activated, any_clicked
end

local function drop_list(state, box, labels, index)
    local _, screen_height = draw.size()
    local height = math.min(#labels, MOST_DROPPED_ROWS) * ROW_HEIGHT + 8
    local y = box.y + box.height + 2
    y = y + height <= screen_height and y or math.max(box.y - height - 2, 0)
    local list = boxes.box(box.x, y, box.width, height)
    input.cover(boxes.screen():unpack())
    panels.panel(list)
    core.set_popup(nil) -- so that its own rows have the pointer
    local chosen, _, clicked = ui.list(list, labels, index)
    state.chosen = clicked and chosen or nil
    local dismissed = panels.back() or (not input.over(list:unpack()) and input.pressed("Mouse Left"))
    if dismissed then
        input.take("Mouse Left")
    end
    core.set_popup(not clicked and not dismissed and state or nil)
end

---@param box Box
---@param labels string[]
---@param index integer
---@param options? {disabled: boolean?, tooltip: string?, id: string|number?}
---@return integer index, boolean changed
function ui.dropdown(box, labels, index, options)
    options = options or core.none
    local state = core.state("dropdown", box, options.id)
    local before = index
    index, state.chosen = labels[state.chosen or 0] and state.chosen or index, nil
    local clicked, hovered = core.press(state, box, options.disabled)
    if clicked then
        core.set_popup(state)
    end
    local is_open = core.popup() == state
    local is_lit = is_open or (hovered and not options.disabled)
    core.well(box, is_lit and theme.accent or not options.disabled and theme.edge or nil)
    local inside = box:inset(10, 0)
    if not options.disabled then
        local x, y = inside:right(12, 4):middle()
        draw.line({x - 5, y - 2.5, x, y + 2.5, x + 5, y - 2.5}, is_lit and theme.accent or theme.dim, 1.8)
    end
    panels.label(inside, labels[index or 0] or "", {colour = options.disabled and theme.dim})
    panels.tooltip(box, options.tooltip)
    if is_open then
        screens.later(function() drop_list(state, box, labels, index) end)
    end
    return index, index ~= before
end

return ui
