-- The ring of buildings. With no builder selected, it offers what any of the player's can build.
local alerts = require("hud.alerts")
local cues = require("hud.cues")
local icons = require("hud.icons")
local labels = require("hud.labels")
local ring = require("hud.ring")
local tooltip = require("hud.tooltip")

local building = {}

---The actions that the places in a ring, or on the command card, answer to.
building.slots = {}
for slot = 1, 11 do
    building.slots[slot] = "slot_" .. slot
end

local SECONDS_BETWEEN_SURVEYS = 1

local survey = {age = math.huge, names = {}}

local function add_offered(builder, names, seen)
    for _, name in ipairs(builder and builder.types or {}) do
        names[#names + 1] = not seen[name] and name or nil
        seen[name] = true
    end
end

local function offered_by_anyone(hud)
    local names, seen = {}, {}
    add_offered(match.player().components.builder, names, seen)
    for _, name in ipairs(match.types()) do
        local builder = match.type(name).builder
        if builder and #match.find({owner = hud.status.player, type = name}) > 0 then
            add_offered(builder, names, seen)
        end
    end
    return names
end

local function offered(hud)
    local names, seen = {}, {}
    for _, kind in ipairs(hud.commanding and hud.kinds or {}) do
        add_offered(match.type(kind.type).builder, names, seen)
    end
    return #names > 0 and names or survey.names
end

---@param hud Hud
---@return boolean
function building.can_open(hud)
    return hud.status.can_order and #offered(hud) > 0
end

local function items_for(names)
    local items = {}
    for index, name in ipairs(names) do
        local tip = tooltip.of_type(name)
        items[index] = {
            value = name,
            title = tip.title,
            text = tip.text,
            price = tooltip.price(match.offer(name)),
            refusal = tip.refusal,
            draw = function(x, y, size) icons.type(name, x, y, size) end,
        }
    end
    return items
end

---@param hud Hud
---@param x? number the middle of the screen by default
---@param y? number
function building.open(hud, x, y)
    hud.ring = ring.open({x = x, y = y, title = tr("Build"), actions = building.slots})
    hud.aim, hud.placing = nil, nil
    cues.emit("open")
end

local closing -- the ring that is folding away

---@param hud Hud
function building.update(hud)
    survey.age = survey.age + hud.elapsed
    if hud.status.can_order and (survey.age > SECONDS_BETWEEN_SURVEYS or hud.status.tick < 10) then
        survey = {age = 0, names = offered_by_anyone(hud)}
    end
    if not hud.ring and building.can_open(hud) and keys.take("build") then
        local x, y, is_present = input.pointer()
        local is_in_world = is_present and not input.covered()
        building.open(hud, is_in_world and x or nil, is_in_world and y or nil)
    end
    if not hud.ring then
        return
    end
    if keys.take("build") or not building.can_open(hud) then
        hud.ring:close()
    end
    local chosen, refused = hud.ring:update(items_for(offered(hud)))
    if chosen then
        hud.placing = {type = chosen.value, yaw = 0}
        cues.emit("click", chosen.value)
    elseif refused then
        alerts.refuse(labels.refusal(match.offer(refused.value).refusal))
    end
    if not hud.ring.is_open then
        closing, hud.ring = hud.ring, nil
    end
end

---@param hud Hud
function building.draw(hud)
    if closing and not closing:draw(hud.elapsed) then
        closing = nil
    end
    if hud.ring then
        hud.ring:draw(hud.elapsed)
    end
end

return building
