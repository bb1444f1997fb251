-- Gives orders to the selection, and marks where they went.
local cues = require("hud.cues")
local style = require("hud.style")

local orders = {}

local MARK_SECONDS = 0.6

---An order that waits for a click.
---@class Aim
---@field kind string
---@field label string shown beside the pointer
---@field needs "point"|"target"|"either"
---@field on_target? string the kind to give in its place when the click is on an enemy, or on any building
---@field hostile? boolean
---@field for_player? boolean it is for no unit
---@field range? number

local IN_FORMATION = {auto = true, move = true, attack_move = true, patrol = true}

local mark

---@param hud Hud
---@param kind string
---@param order? HudOrderOptions for the selection, unless it names its `entities`
---@param hostile? boolean
function orders.give(hud, kind, order, hostile)
    order = order or {}
    order.entities = order.entities or selection.get()
    order.name = order.name or IN_FORMATION[kind] and hud.formation or nil
    if order.queued == nil then
        order.queued = keys.held("add")
    end
    if not match.order(kind, order) then
        return
    end
    cues.emit(hostile and "attack" or "order", kind)
    if order.point then
        mark = {point = order.point, target = order.target, hostile = hostile, age = 0}
    end
end

---@param hud Hud
---@param point WorldPoint
---@return WorldPoint
function orders.on_map(hud, point)
    local size = hud.status.size
    if not size then
        return point
    end
    return {x = math.max(0, math.min(point.x, size.x)), z = math.max(0, math.min(point.z, size.z))}
end

local function has_gatherer(hud)
    for _, kind in ipairs(hud.kinds) do
        if match.type(kind.type).gatherer then
            return true
        end
    end
    return false
end

---Gives the aimed order, or else the obvious one. Returns false if nothing there will do for it.
---@param hud Hud
---@param pick Pick
---@param aim? Aim
---@return boolean
function orders.give_at(hud, pick, aim)
    local kind, needs = aim and aim.kind or "auto", aim and aim.needs or "either"
    local target = match.entity(pick.entity)
    if target and (not target.selectable or (not aim and target.can_move and selection.has(target.id))) then
        target = nil
    end
    local is_enemy = target ~= nil and match.player(target.owner).enemy
    if target and aim and aim.on_target and target.health and (is_enemy or not target.can_move) then
        kind, needs = aim.on_target, "target"
    end
    target = needs ~= "point" and target or nil
    local wants_tree = (kind == "auto" or kind == "gather") and has_gatherer(hud)
    local point = target or wants_tree and pick.tree or pick.point
    if not point or (needs == "target" and not target) then
        return false
    end
    orders.give(hud, kind, {
        entities = aim and aim.for_player and {} or nil,
        target = target and target.id,
        point = orders.on_map(hud, {x = point.x, z = point.z}),
    }, is_enemy or aim and aim.hostile)
    return true
end

---A ring closes on the spot, or flashes round the target.
---@param hud Hud
function orders.draw(hud)
    if not mark or mark.age >= MARK_SECONDS then
        return
    end
    local left = 1 - mark.age / MARK_SECONDS
    local colour = mark.hostile and style.rings.enemy or style.rings.own
    local target = match.entity(mark.target)
    if target then
        world.decal(target, target.radius + 0.4, draw.fade(colour, math.abs(math.cos(left * 2 * math.pi))))
    else
        world.decal(mark.point, 0.035 * camera.get().distance * (0.3 + 0.7 * left), draw.fade(colour, math.sqrt(left)))
    end
    mark.age = mark.age + hud.elapsed
end

return orders
