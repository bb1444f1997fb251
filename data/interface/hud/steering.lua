-- Keys, drags, the wheel and the screen's edges move the camera.
local notes = require("hud.notes")

local steering = {}

local EDGE = 6
local CLICK_SLACK = 6 -- how far the pointer may slip during a click
local DEGREES_A_PIXEL = 0.25

local has_begun = false
local drag -- where the pointer was, while the button is down

local function axis(more, less)
    return (keys.held(more) and 1 or 0) - (keys.held(less) and 1 or 0)
end

local function edge_axis(place, length)
    return (place >= length - EDGE and 1 or 0) - (place < EDGE and 1 or 0)
end

local function follow_drag(hud, wanted)
    local x, y = input.pointer()
    local scale = math.min(select(3, draw.size()), 1)
    if keys.pressed("rotate") then
        drag = not input.covered() and {x = x, y = y} or nil
        hud.is_turning = false
    end
    if drag then
        hud.is_turning = hud.is_turning or math.abs(x - drag.x) + math.abs(y - drag.y) > CLICK_SLACK / scale
    end
    if drag and hud.is_turning then
        wanted.spin_degrees = (drag.x - x) * DEGREES_A_PIXEL * scale
        wanted.tilt_degrees = (y - drag.y) * DEGREES_A_PIXEL * scale
        drag.x, drag.y = x, y
    end
    drag = keys.held("rotate") and drag or nil
end

---@param hud Hud
function steering.frame(hud)
    if not has_begun then
        has_begun = true
        pcall(camera.set, notes.get("camera") or {}, true) -- a save may hold anything
    end
    notes.set("camera", camera.get())
    local wanted = {
        right = axis("right", "left"),
        forward = axis("forward", "back"),
        spin = axis("spin_left", "spin_right"),
        zoom = axis("zoom_in", "zoom_out"),
        zoom_steps = input.covered() and 0 or input.wheel(),
    }
    follow_drag(hud, wanted)
    local x, y, is_present = input.pointer()
    local is_busy = drag or hud.ring or input.held("Mouse Left", true)
    if is_present and not is_busy and settings.get("edge_pan") then
        local width, height = draw.size()
        wanted.right = wanted.right + edge_axis(x, width)
        wanted.forward = wanted.forward - edge_axis(y, height)
    end
    if keys.take("home") then
        local first = match.entity(selection.get(1)[1])
        camera.set(first or match.player(hud.status.player > 0 and hud.status.player or match.players()[1]).start)
    end
    camera.steer(wanted)
end

return steering
