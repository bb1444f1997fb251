-- Runs lines of Lua in the interface's own state, and shows what has been logged.
local theme = require "theme"
local ui = require "ui"

local screen = {passive = true}

local MOST_LINES, MOST_ENTRIES, DEEPEST, LONGEST_LINE = 300, 40, 3, 4000

-- These outlast each opening.
local lines, history, messages_seen = {}, {}, 0

local function add_line(text, colour)
    lines[#lines + 1] = {text = text:sub(1, LONGEST_LINE), colour = colour}
    if #lines > MOST_LINES then
        table.remove(lines, 1)
    end
end

local function describe(value, depth)
    if type(value) == "string" then
        return depth > 0 and ("%q"):format(value) or value
    elseif type(value) ~= "table" then
        return tostring(value)
    elseif depth >= DEEPEST then
        return "{…}"
    end
    local parts = {}
    for key, item in pairs(value) do
        if #parts == MOST_ENTRIES then
            parts[#parts + 1] = "…"
            break
        end
        parts[#parts + 1] = (key == #parts + 1 and "" or tostring(key) .. " = ") .. describe(item, depth + 1)
    end
    return "{" .. table.concat(parts, ", ") .. "}"
end

local function take_messages()
    local messages
    messages, messages_seen = screens.messages(messages_seen)
    for _, message in ipairs(messages) do
        add_line(message.text, message.warning and theme.bad or theme.dim)
    end
end

local function run(source)
    history[#history + 1] = source ~= history[#history] and source or nil
    add_line("> " .. source, theme.accent)
    local results = table.pack(screens.evaluate(source))
    take_messages()
    for i = 2, results.n do
        local _, text = pcall(describe, results[i], 0)
        add_line(tostring(text), results[1] and theme.text or theme.bad)
    end
end

function screen:open()
    self.text, self.recalled = "", #history + 1
    if #lines == 0 then
        add_line(tr("Lua, with all that the interface's scripts can use. Try: app.status()"), theme.dim)
    end
end

function screen:show_lines(box)
    local style = {size = theme.size - 2, font = "mono", wrap = box.width - 16}
    local height = 0
    for _, line in ipairs(lines) do
        if line.wrap ~= style.wrap then
            line.wrap, line.height = style.wrap, select(2, draw.measure(line.text, style))
        end
        height = height + line.height
    end
    ui.scroll(box, height, function(content)
        local y = content.y + content.height - height
        for _, line in ipairs(lines) do
            if y + line.height > box.y and y < box.y + box.height then
                style.colour = line.colour
                draw.text(line.text, content.x, y, style)
            end
            y = y + line.height
        end
    end, {follow = true})
end

function screen:frame()
    for _, event in ipairs(input.typed()) do
        local step = event.control == "Up" and -1 or event.control == "Down" and 1
        if step then
            self.recalled = math.max(math.min(self.recalled + step, #history + 1), 1)
            self.text = history[self.recalled] or ""
        elseif event.control == "Escape" or (event.control or "") ~= "" and keys.owner(event.control) == "console" then
            input.take(event.control)
            return screens.pop()
        end
    end
    take_messages()
    local whole = ui.screen()
    local box = ui.panel(whole:top(whole.height * 0.5):inset(8))
    local field = box:bottom(34, 8)
    self:show_lines(box)
    local source, entered = ui.text_field(field, self.text, {focus = "always", font = "mono", limit = 2000})
    self.text = entered and "" or source
    if entered and source ~= "" then
        run(source)
        self.recalled = #history + 1
    end
end

return screen
