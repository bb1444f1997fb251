-- The pointer in the world: clicks and boxes select, and the other button orders.
local alerts = require("hud.alerts")
local cues = require("hud.cues")
local labels = require("hud.labels")
local orders = require("hud.orders")
local style = require("hud.style")

local pointer = {}

local CLICK_SLACK = 6
local SECONDS_BETWEEN_PICKS = 0.05 -- a pick looks at every entity
local SECONDS_BEFORE_NAME = 0.5

local press -- where the selecting button went down
local is_ordering = false
local hover = {since_pick = math.huge, seconds = 0}

local function is_boxing()
    local x, y = input.pointer()
    return press ~= nil and math.max(math.abs(x - press.x), math.abs(y - press.y)) > CLICK_SLACK
end

local function finish_selecting(hud)
    local x, y = input.pointer()
    local adds = keys.held("add")
    if is_boxing() then
        selection.box(press.x, press.y, x, y, adds)
    else
        local clicked = match.entity((selection.click(press.x, press.y, adds)))
        local is_own = clicked and (clicked.owner == hud.status.player or hud.status.watching)
        if is_own and (press.clicks > 1 or keys.held("assign")) then
            selection.set(match.find({owner = clicked.owner, type = clicked.type, on_screen = true}), adds)
        end
    end
    local first = match.entity(selection.get(1)[1])
    hud.focus = nil
    if first then
        cues.emit("select", first.type)
    end
end

-- Backs out of one thing at a time. With nothing left, the key is the menu's.
local function cancel(hud)
    if (press or hud.aim) and keys.take("cancel") then
        press, is_ordering, hud.aim = nil, false, nil
    elseif selection.count() > 0 and keys.take("cancel") then
        is_ordering = false
        selection.set({})
    end
end

local function follow_hover(hud, is_free)
    hover.since_pick = hover.since_pick + hud.elapsed
    hover.seconds = hover.seconds + hud.elapsed
    if not is_free then
        hover.id = nil
    elseif hover.since_pick >= SECONDS_BETWEEN_PICKS then
        local x, y = input.pointer()
        local id = world.pick(x, y).entity
        hover = {id = id, since_pick = 0, seconds = id == hover.id and hover.seconds or 0}
    end
end

---@param hud Hud
function pointer.update(hud)
    local x, y, is_present = input.pointer()
    local is_free = is_present and not (input.covered() or hud.placing or hud.ring)
    cancel(hud)
    local is_pressed, clicks = keys.pressed("select")
    if is_pressed and is_free and not hud.aim then
        press = {x = x, y = y, clicks = clicks}
    elseif is_pressed and is_free then
        if not orders.give_at(hud, world.pick(x, y), hud.aim) then
            alerts.refuse(tr("Choose a target"))
        elseif not keys.held("add") then
            hud.aim = nil
        end
    end
    if press and not keys.held("select") then
        if keys.released("select") then
            finish_selecting(hud)
        end
        press = nil
    end
    is_ordering = is_ordering or (keys.pressed("order") and is_free)
    if is_ordering and not keys.held("order") then
        if keys.released("order") and not hud.is_turning then
            if hud.commanding and not hud.aim then
                orders.give_at(hud, world.pick(x, y))
            end
            hud.aim = nil
        end
        is_ordering = false
    end
    follow_hover(hud, is_free and not press)
end

local function draw_hover(hud, x, y)
    local entity = match.entity(hover.id)
    if not entity or not entity.selectable or selection.has(entity.id) then
        return
    end
    local side = entity.owner == hud.status.player and "own" or match.player(entity.owner).enemy and "enemy" or "other"
    world.decal(entity, entity.radius + 0.3, draw.fade(style.rings[side], 0.5))
    if hover.seconds > SECONDS_BEFORE_NAME and not hud.aim then
        style.tag(labels.name("type", entity.type), x + 14, y + 16, {size = 14, colour = style.rings[side]})
    end
end

---@param hud Hud
function pointer.draw(hud)
    local x, y, is_present = input.pointer()
    draw_hover(hud, x, y)
    if is_boxing() then
        draw.rectangle(math.min(x, press.x), math.min(y, press.y), math.abs(x - press.x), math.abs(y - press.y),
            {colour = "#8cff9628", outline = "#b8ffc0f0"})
    end
    if hud.aim and is_present and not input.covered() then
        local colour = hud.aim.hostile and style.bad or style.good
        draw.arc(x, y, 11, 13, 0, 360, colour)
        style.tag(hud.aim.label, x + 18, y + 10, {size = 14, colour = colour})
    end
    if hud.aim and hud.aim.range and hud.focus then
        local user = match.entity(hud.focus.first)
        world.decal(user, hud.aim.range + user.radius, "#c9a2ffb0")
    end
end

return pointer
