-- The default HUD. Each part is a script of its own, which a game can replace; they share the table `hud`.
local alerts = require("hud.alerts")
local building = require("hud.building")
local card = require("hud.card")
local groups = require("hud.groups")
local marks = require("hud.marks")
local minimap = require("hud.minimap")
local options = require("hud.options")
local orders = require("hud.orders")
local placement = require("hud.placement")
local pointer = require("hud.pointer")
local resources = require("hud.resources")
local selected = require("hud.selected")
local steering = require("hud.steering")
local tools = require("hud.tools")

---@class Hud
---@field status Status
---@field elapsed number
---@field top number where the bar of resources ends
---@field kinds SelectedType[] what is selected, by type
---@field focus? SelectedType the one of those whose commands are shown
---@field commanding boolean whether the selection takes the player's orders
---@field aim? Aim the order that the next click gives
---@field placing? Placing
---@field ring? Ring
---@field is_turning boolean the camera is being dragged
---@field formation string
local screen = {least_size = {950, 530}}

function screen:open()
    self.formation = ""
    if options.camera then
        camera.set_limits(options.camera)
    end
    if options.view then
        camera.set(options.view, true)
    end
end

local MOST_RECOUNTED = 200 -- a larger selection is gone through again within a frame only if it looks changed

---@param hud Hud
---@param is_same_frame? boolean
local function follow_selection(hud, is_same_frame)
    local count, first = selection.count(), selection.get(1)[1]
    if count > MOST_RECOUNTED and count == hud.count and first == hud.first and hud.focus and is_same_frame then
        return
    end
    hud.kinds, hud.count, hud.first = selection.types(), count, first
    local focus = hud.kinds[1]
    for _, kind in ipairs(hud.kinds) do
        focus = hud.focus and kind.type == hud.focus.type and kind or focus
    end
    hud.focus = focus
    hud.commanding = hud.status.can_order and focus ~= nil and match.entity(focus.first).owner == hud.status.player
    hud.aim = hud.aim and (hud.commanding or hud.aim.for_player) and hud.aim or nil
end

-- What lies on top asks for input first, and is drawn last.
function screen:frame(elapsed)
    self.status = match.status()
    self.elapsed = elapsed
    follow_selection(self)
    steering.frame(self)
    building.update(self)
    tools.update(self)
    placement.update(self)
    pointer.update(self)
    groups.update(self)
    follow_selection(self, true)

    marks.draw(self)
    orders.draw(self)
    placement.draw(self)
    pointer.draw(self)
    resources.draw(self)
    minimap.draw(self)
    groups.draw(self)
    follow_selection(self, true)
    card.draw(self)
    selected.draw(self)
    alerts.frame(self)
    if options.frame then
        options.frame(self)
    end
    tools.draw(self)
    building.draw(self)
end

return screen
