-- What widgets remember from frame to frame, and how they share the pointer. A widget is known by its kind and place.
local theme = require "theme"

local core = {none = {}}

local states, old_states, last_frame = {}, {}, -1
local popup -- the state of the drop-down whose list is open

---A table that lasts as long as the widget is drawn in every frame.
---@param kind string
---@param box Box
---@param id? string|number for a widget that moves, or that takes another's place
---@return table state, boolean is_new
function core.state(kind, box, id)
    local _, _, frame = screens.time()
    if frame ~= last_frame then
        old_states, states, last_frame = frame == last_frame + 1 and states or {}, {}, frame
    end
    local _, depth = screens.is_active()
    local place = id or (math.floor(box.x) * 8192 + math.floor(box.y)) * 8192 + math.floor(box.width)
    local key = kind .. depth .. ":" .. place
    local state = states[key] or old_states[key]
    states[key] = state or {}
    states[key].frame = frame
    return states[key], not state
end

---@param state? table
function core.set_popup(state)
    popup = state
end

---@return table? state
function core.popup()
    local _, _, frame = screens.time()
    popup = popup and popup.frame >= frame - 1 and popup or nil
    return popup
end

---@param box Box
---@return boolean
function core.hovered(box)
    return input.over(box.x, box.y, box.width, box.height) and not core.popup()
end

---Moves a number in `state` towards a goal, for a smooth change of look.
---@param state table
---@param key string
---@param goal number
---@return number
function core.ease(state, key, goal)
    local _, elapsed = screens.time()
    local value = state[key] or goal
    state[key] = value + (goal - value) * math.min(elapsed * 18, 1)
    return state[key]
end

---A click is a press and a release, both on the box.
---@param state table
---@param box Box
---@param disabled? boolean
---@return boolean clicked, boolean hovered, boolean held, integer clicks
function core.press(state, box, disabled)
    input.cover(box.x, box.y, box.width, box.height)
    local hovered = core.hovered(box)
    if hovered then
        local pressed, clicks = input.pressed("Mouse Left")
        if pressed then
            input.take("Mouse Left")
            state.clicks = not disabled and clicks or nil
        end
    end
    local clicks = state.clicks
    local held = clicks ~= nil and input.held("Mouse Left", true)
    local clicked = clicks ~= nil and not held and hovered and not disabled
    state.clicks = held and clicks or nil
    if clicked and theme.on_click then
        theme.on_click()
    end
    return clicked, hovered, held, clicks or 0
end

---What is sunk into a panel.
---@param box Box
---@param outline? Colour
function core.well(box, outline)
    draw.rectangle(box.x, box.y, box.width, box.height,
        {colour = theme.well, radius = theme.radius, outline = outline or draw.fade(theme.edge, 0.6)})
end

return core
