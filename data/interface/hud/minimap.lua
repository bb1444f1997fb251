-- The minimap, at the bottom left. One button moves the camera there, and the other gives an order.
local alerts = require("hud.alerts")
local orders = require("hud.orders")
local style = require("hud.style")
local ui = require("ui")

local minimap = {}

local WIDEST, TALLEST, PADDING = 250, 196, 7
local PING_SECONDS = 4

local is_dragging = false

---@param hud Hud
---@return Box panel, number units_a_metre
function minimap.box(hud)
    local size = hud.status.size or {x = 1, z = 0}
    local scale = math.min(WIDEST / size.x, TALLEST / size.z)
    local width, height = size.x * scale + 2 * PADDING, size.z * scale + 2 * PADDING
    return ui.screen():inset(style.margin):place(width, height, 0, 1), scale
end

local function follow_clicks(hud, box, scale)
    local x, y = input.pointer()
    local point = orders.on_map(hud, {x = (x - box.x) / scale, z = (y - box.y) / scale})
    local is_over = input.over(box:unpack()) and not hud.ring
    if is_over and keys.pressed("select") and hud.aim then
        hud.aim = (not orders.give_at(hud, {point = point}, hud.aim) or keys.held("add")) and hud.aim or nil
    elseif is_over and keys.pressed("select") then
        is_dragging = true
    elseif is_over and keys.pressed("order") and hud.commanding then
        orders.give_at(hud, {point = point})
    end
    if is_dragging then
        camera.set(point, true)
        is_dragging = keys.held("select")
    end
end

local function draw_pings(box, scale)
    for _, alert in ipairs(alerts.recent) do
        if alert.point and alert.age < PING_SECONDS then
            local x, y, pulse = box.x + alert.point.x * scale, box.y + alert.point.z * scale, alert.age % 1
            local radius = (alert.is_urgent and 22 or 12) * (1 - pulse) + 3
            local colour = draw.fade(alert.is_urgent and style.bad or style.good, 0.3 + 0.7 * pulse)
            draw.arc(x, y, radius - 2, radius, 0, 360, colour)
        end
    end
end

---@param hud Hud
function minimap.draw(hud)
    local picture = world.minimap()
    if not picture then
        return
    end
    local panel, scale = minimap.box(hud)
    local box = panel:inset(PADDING)
    style.panel(panel)
    draw.image(picture, box:unpack())
    follow_clicks(hud, box, scale)
    local outline = {}
    for index, corner in ipairs(camera.outline()) do
        outline[2 * index - 1], outline[2 * index] = box.x + corner.x * scale, box.y + corner.z * scale
    end
    draw.clip(box:unpack())
    draw.line(outline, "#ffffffe0", 1.3, true)
    draw_pings(box, scale)
    draw.unclip()
end

return minimap
