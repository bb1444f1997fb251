-- Chat and news, as the lobby and the match both show them.
local theme = require "theme"

local chat = {}

local MOST_KEPT = 100

---@class ChatLog
---@field [integer] {text: string, colour: Colour, time: number, kind: string}
---@field count integer? of the notices that have been taken

---Errors are written to follow a colon; this makes a sentence of one.
---@param text string
---@return string
function chat.sentence(text)
    return (text:gsub("^%l", string.upper):gsub("([^.!?])$", "%1."))
end

---Adds what has been said since the last call.
---@param log ChatLog
function chat.update(log)
    local colours = {chat = theme.text, team_chat = theme.good, news = theme.dim, desync = theme.bad}
    local notices, count = network.notices(log.count)
    log.count = count
    for _, notice in ipairs(notices) do
        local text = notice.from == "" and notice.text or notice.from .. ": " .. notice.text
        log[#log + 1] = {text = text, colour = colours[notice.kind], time = screens.time(), kind = notice.kind}
        if #log > MOST_KEPT then
            table.remove(log, 1)
        end
    end
end

---@param line {colour: Colour}
---@param width number
---@return TextStyle
function chat.style(line, width)
    return {size = theme.size - 1, font = theme.font, colour = line.colour, wrap = width}
end

---@param text string
---@param to_team? boolean
function chat.send(text, to_team)
    if text:find("%S") then
        network.say(text, to_team)
    end
end

return chat
