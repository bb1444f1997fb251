-- What things are called. The game's strings name them by keys such as "type.knight"; otherwise the name will do.
local labels = {}

local function look_up(key)
    local text = tr(key)
    return text ~= key and text or nil
end

---@param kind "type"|"resource"|"order"
---@param name string
---@return string
function labels.name(kind, name)
    return look_up(kind .. "." .. name) or tr((name:gsub("_", " "):gsub("^%l", string.upper)))
end

---@param kind "type"|"resource"|"order"
---@param name string
---@return string?
function labels.description(kind, name)
    return look_up(kind .. "." .. name .. ".description")
end

local NAMING_REFUSALS = {
    {"^Needs (.+) first$", "Needs {1} first", "type"},
    {"^No more (.+) can be had$", "No more {1} can be had", "type"},
    {"^It must stand on (.+)$", "It must stand on {1}", "type"},
    {"^It must stand near (.+)$", "It must stand near {1}", "type"},
    {"^Not enough (.+)$", "Not enough {1}", "resource"},
}

---A reason that the match gave, with any name in it as the player knows it.
---@param reason string
---@return string
function labels.refusal(reason)
    for _, form in ipairs(NAMING_REFUSALS) do
        local name = reason:match(form[1])
        if name and form[3] == "resource" then
            return tr(form[2], look_up("resource." .. name) or name)
        elseif name and match.type(name) then
            return tr(form[2], labels.name("type", name))
        end
    end
    return tr(reason)
end

---With a decimal only where it matters.
---@param number number
---@return string
function labels.number(number)
    if number < 10 and math.abs(number - math.floor(number + 0.5)) >= 0.05 then
        return ("%.1f"):format(number)
    end
    return ("%.0f"):format(number)
end

local SHORT_KEYS = {Delete = "Del", Backspace = "Bksp", ["Mouse Middle"] = "MMB", Escape = "Esc"}

---The first key of an action, short enough for the corner of a button.
---@param action? string
---@return string?
function labels.key(action)
    local key = action and keys.of(action)
    return SHORT_KEYS[key or ""] or key
end

return labels
