-- A line of text to edit. Places in it are counts of characters, from 0.
local core = require "ui.core"
local theme = require "theme"

local ui = {}

local USUAL_LIMIT = 200

local function part(text, from, to)
    return text:sub(utf8.offset(text, from + 1), to and utf8.offset(text, to + 1) - 1 or -1)
end

local function selected(state)
    return math.min(state.caret, state.anchor), math.max(state.caret, state.anchor)
end

local function replace_selected(state, text, added, limit)
    local from, to = selected(state)
    added = utf8.len(added) and added:gsub("%c+", " ") or ""
    added = part(added, 0, math.max(math.min(utf8.len(added), limit - utf8.len(text) + to - from), 0))
    state.caret = from + utf8.len(added)
    state.anchor = state.caret
    return part(text, 0, from) .. added .. part(text, to)
end

local function press_key(state, text, key, options)
    local shift, ctrl, alt = input.modifiers()
    local length, limit = utf8.len(text), options.limit or USUAL_LIMIT
    local from, to = selected(state)
    local stays = from < to and not shift
    local moves = {Left = stays and from or state.caret - 1, Right = stays and to or state.caret + 1, Home = 0,
        End = length}
    ctrl = ctrl and not alt -- together they are AltGr, which types
    if moves[key] then
        state.caret = math.max(math.min(moves[key], length), 0)
        state.anchor = shift and state.anchor or state.caret
    elseif key == "Backspace" or key == "Delete" then
        if from == to then
            state.anchor = math.max(math.min(from + (key == "Delete" and 1 or -1), length), 0)
        end
        return replace_selected(state, text, "", limit)
    elseif ctrl and key == "A" then
        state.anchor, state.caret = 0, length
    elseif ctrl and key == "V" then
        return replace_selected(state, text, (input.clipboard():gsub("%c+$", "")), limit)
    elseif ctrl and (key == "C" or key == "X") and from < to and not options.secret then
        input.clipboard(part(text, from, to))
        return key == "X" and replace_selected(state, text, "", limit) or text
    end
    return text
end

local function type_into(state, text, options)
    local entered = false
    input.take_keyboard()
    for _, event in ipairs(input.typed()) do
        state.blink_from = screens.time()
        if event.text then
            text = replace_selected(state, text, event.text, options.limit or USUAL_LIMIT)
        elseif event.control == "Return" or event.control == "Keypad Enter" then
            entered = true
        else
            text = press_key(state, text, event.control, options)
        end
    end
    return text, entered
end

local function place_at(shown, x, style)
    local low, high = 0, utf8.len(shown)
    while low < high do
        local middle = (low + high) // 2
        if (draw.measure(part(shown, 0, middle), style) + draw.measure(part(shown, 0, middle + 1), style)) / 2 < x then
            low = middle + 1
        else
            high = middle
        end
    end
    return low
end

local function draw_text(state, inside, shown, style)
    local function x_of(place) return draw.measure(part(shown, 0, place), style) end
    local _, y = inside:middle()
    local caret = state.has_focus and x_of(state.caret) or 0
    local spare = math.max(draw.measure(shown, style) - inside.width, 0)
    state.offset = math.min(math.max(state.offset, caret - inside.width), caret, spare)
    local x = inside.x - state.offset
    draw.clip(inside:inset(-2, 0):unpack())
    if state.has_focus then
        local from, to = selected(state)
        local top, height = y - style.size * 0.62, style.size * 1.24
        draw.rectangle(x + x_of(from), top, x_of(to) - x_of(from), height, draw.fade(theme.accent, 0.35))
        if (screens.time() - state.blink_from) % 1 < 0.6 then
            draw.rectangle(x + caret, top, 1.5, height, theme.accent)
        end
    end
    draw.text(shown, x, y, style)
    draw.unclip()
end

---@class FieldOptions
---@field placeholder? string
---@field secret? boolean
---@field focus? boolean|"always" it has the keyboard when it appears, or keeps it whatever is clicked
---@field limit? integer of characters; 200 by default
---@field font? string
---@field id? string|number

---@param box Box
---@param text string
---@param options? FieldOptions
---@return string text, boolean entered
function ui.text_field(box, text, options)
    options = options or core.none
    text = utf8.len(text) and text or text:gsub("[\128-\255]", "?")
    local state, is_new = core.state("field", box, options.id)
    if is_new then
        state.has_focus, state.offset, state.blink_from = options.focus, 0, screens.time()
    end
    if text ~= state.text then
        state.caret = utf8.len(text)
        state.anchor = is_new and options.focus == true and 0 or state.caret
    end
    local style = {size = theme.size, colour = theme.text, font = options.font or theme.font, anchor = "middle"}
    local inside = box:inset(10, 0)
    local function shown() return options.secret and ("•"):rep(utf8.len(text)) or text end

    local was_held = state.clicks ~= nil
    local _, hovered, _, clicks = core.press(state, box)
    if clicks > 0 then
        state.has_focus, state.blink_from = true, screens.time()
        local x = input.pointer() - inside.x + state.offset
        state.caret = clicks > 1 and utf8.len(text) or place_at(shown(), x, style)
        state.anchor = clicks > 1 and 0 or was_held and state.anchor or state.caret
    elseif options.focus ~= "always" then
        local is_left = input.pressed("Escape")
        for _, event in ipairs(input.typed(true)) do
            is_left = is_left or event.control == "Mouse Left"
        end
        state.has_focus = state.has_focus and not is_left
    end
    local entered = false
    if state.has_focus then
        text, entered = type_into(state, text, options)
    end
    state.text = text

    core.well(box, state.has_focus and theme.accent or hovered and theme.dim or theme.edge)
    if text == "" and options.placeholder then
        draw.text(options.placeholder, inside.x + 3, box.y + box.height / 2,
            {size = theme.size, colour = theme.faint, font = style.font, anchor = "middle", fit = inside.width})
    end
    draw_text(state, inside, shown(), style)
    return text, entered
end

return ui
