-- The list of actions and their keys, and the screen that waits for a new key.
local theme = require "theme"
local ui = require "ui"

local screen = {least_size = {560, 320}}

local ROW_HEIGHT, HEADING_HEIGHT = 36, 38

local function label_of(name)
    for _, action in ipairs(keys.list()) do
        if action.name == name then
            return tr(action.label)
        end
    end
end

local function grouped_actions()
    local groups, by_name, height = {}, {}, 0
    for _, action in ipairs(keys.list()) do
        if not by_name[action.group] then
            by_name[action.group] = {name = action.group}
            groups[#groups + 1], height = by_name[action.group], height + HEADING_HEIGHT
        end
        table.insert(by_name[action.group], action)
        height = height + ROW_HEIGHT
    end
    return groups, height
end

local function action_row(row, action)
    for slot, box in ipairs({row:right(330, 8):inset(2, 3):columns(2, 8)}) do
        local key = action.keys[slot]
        if ui.button(box, key and tr(key) or "—", {size = theme.size - 2}) then
            screens.push("screens.bindings", {action = action, slot = math.min(slot, #action.keys + 1)})
        end
    end
    ui.label(row:inset(8, 0), tr(action.label),
        {colour = #action.keys == 0 and action.changed and theme.bad or action.changed and theme.accent})
end

---The Keys tab of the settings.
---@param box Box
---@param footer Box
function screen.show(box, footer)
    local groups, height = grouped_actions()
    ui.scroll(box, height, function(content)
        for _, group in ipairs(groups) do
            ui.heading(content:top(HEADING_HEIGHT), tr(group.name))
            for _, action in ipairs(group) do
                action_row(content:top(ROW_HEIGHT), action)
            end
        end
    end)
    if ui.button(footer:left(200), tr("Reset all keys")) then
        ui.dialog {title = tr("Reset all keys?"), text = tr("Every action gets this game's usual keys again."),
            buttons = {{label = tr("Cancel")}, {label = tr("Reset"), primary = true, action = keys.reset}}}
    end
end

function screen:open(arguments)
    self.action, self.slot = arguments.action, arguments.slot
end

-- With no control, it clears the slot.
function screen:bind(control)
    local controls = {}
    for slot = 1, math.max(#self.action.keys, self.slot) do
        local old = self.action.keys[slot]
        controls[#controls + 1] = slot == self.slot and control or slot ~= self.slot and old ~= control and old or nil
    end
    keys.bind(self.action.name, controls)
end

function screen:choose(control)
    local owner = keys.owner(control, self.action.context)
    input.take(control)
    screens.pop()
    if not owner or owner == self.action.name then
        return self:bind(control)
    end
    ui.dialog {title = tr("{1} is in use", tr(control)),
        text = tr("It is the key of “{1}”. Give it to “{2}” instead?", label_of(owner), tr(self.action.label)),
        buttons = {{label = tr("Cancel")}, {label = tr("Replace"), primary = true,
            action = function() self:bind(control) end}}}
end

function screen:frame()
    local box = ui.window(tr(self.action.label), 500, 220)
    local cancel, clear = box:bottom(40, 10):columns(2, 12)
    input.take_keyboard()
    ui.label(box, tr("Press a key or a mouse button."), {align = "centre"})
    if ui.button(clear, tr("No key")) then
        self:bind(nil)
        return screens.pop()
    elseif ui.button(cancel, tr("Cancel")) or (self.action.name ~= "cancel" and ui.back()) then
        return screens.pop()
    end
    for _, event in ipairs(input.typed()) do
        if event.control and event.control ~= "" then
            return self:choose(event.control)
        end
    end
end

return screen
