-- The control ring: a wheel of any kind of item. Call `update` before whatever lies beneath it asks for input, and
-- `draw` after that is drawn.
local cues = require("hud.cues")
local labels = require("hud.labels")
local style = require("hud.style")
local tooltip = require("hud.tooltip")

---@class RingItem
---@field title string
---@field value? any for whoever opened the ring
---@field text? string
---@field image? Image
---@field draw? fun(x: number, y: number, size: number) in place of an image
---@field price? Price
---@field refusal? string why it cannot be chosen

---@class Ring
---@field is_open boolean
---@field hovered? integer a place on the page
local ring = {}
ring.__index = ring

local PAGE = 11
local INNER, OUTER, LIFT = 104, 214, 10
local HUB = INNER * 0.85
local OPENING_SECONDS, CLOSING_SECONDS = 0.22, 0.12
local REACH = 1.35 -- of the outer radius: a hasty hand overshoots

---@param def {x: number?, y: number?, title: string?, actions: string[]?} `actions` choose each place on a page
---@return Ring
function ring.open(def)
    local width, height = draw.size()
    local room = OUTER + LIFT + 4
    return setmetatable({
        x = math.max(room, math.min(def.x or width / 2, width - room)),
        y = math.max(room, math.min(def.y or height * 0.45, height - room)),
        title = def.title or "",
        actions = def.actions or {},
        is_open = true,
        shown = 0,
        page = 0,
        pages = 1,
        items = {},
        glows = {},
    }, ring)
end

function ring:close()
    self.is_open = false
end

local function place_under_pointer(self)
    local x, y, is_present = input.pointer()
    local distance = math.sqrt((x - self.x) ^ 2 + (y - self.y) ^ 2)
    if not is_present or #self.items == 0 or distance < HUB or distance > OUTER * REACH then
        return nil
    end
    local turn = math.atan(x - self.x, self.y - y) / (2 * math.pi)
    return math.floor(turn * #self.items + 0.5) % #self.items + 1
end

-- By the wheel, or by a click in the middle.
local function turn_pages(self, items)
    local wheel = input.wheel()
    input.take("Wheel")
    self.pages = math.max(math.ceil(#items / PAGE), 1)
    local x, y = input.pointer()
    if self.pages > 1 and input.pressed("Mouse Left") and (x - self.x) ^ 2 + (y - self.y) ^ 2 < HUB ^ 2 then
        input.take("Mouse Left")
        wheel = -1
    end
    self.page = (self.page + (wheel < 0 and 1 or wheel > 0 and -1 or 0)) % self.pages
    self.items = table.move(items, self.page * PAGE + 1, math.min((self.page + 1) * PAGE, #items), 1, {})
end

---Gives the item that was chosen, which closes the ring; or nil and an item that was refused.
---@param items RingItem[] as they are now
---@return RingItem? chosen, RingItem? refused
function ring:update(items)
    if not self.is_open then
        return nil
    end
    turn_pages(self, items)
    local hovered = place_under_pointer(self)
    if hovered and hovered ~= self.hovered then
        cues.emit("hover")
    end
    self.hovered = hovered
    local place
    for index = 1, #self.items do
        place = self.actions[index] and keys.take(self.actions[index]) and index or place
    end
    if input.pressed("Mouse Left") then
        input.take("Mouse Left")
        place, self.is_open = hovered, hovered ~= nil
    end
    if keys.take("cancel") or keys.take("order") then
        place, self.is_open = nil, false
    end
    local item = place and self.items[place]
    self.is_open = self.is_open and (not item or item.refusal ~= nil)
    if self.is_open then
        input.cover(0, 0, draw.size())
        return nil, item
    end
    return item
end

local function draw_segment(self, index, scale, spin)
    local item, glow = self.items[index], self.glows[index]
    local span = 360 / #self.items
    local middle = (index - 1) * span + spin
    local from, to = middle - span / 2, middle + span / 2
    local inner, outer = INNER * scale, (OUTER + LIFT * glow) * scale
    local lit = item.refusal and "#9c5a50" or "#e8c474"
    local gap = #self.items > 1 and 4 or 0
    draw.arc(self.x, self.y, inner, outer, from, to, {
        image = style.texture,
        part = {0, 0, math.min(span / 120, 1), 0.5},
        colour = draw.mix(item.refusal and "#24272e" or "#323a48", lit, 0.35 * glow),
        to = draw.mix(item.refusal and "#3a3d45" or "#687488", lit, glow),
        gap = gap,
    })
    draw.arc(self.x, self.y, outer - 3, outer, from, to, {colour = draw.mix("#a08a58", "#fff2c4", glow), gap = gap})

    local across, down = math.sin(math.rad(middle)), -math.cos(math.rad(middle))
    local reach = (inner + outer) / 2 + 3 * scale
    local x, y = self.x + across * reach, self.y + down * reach
    local size = (#self.items > 8 and 62 or 72) * scale * (1 + 0.14 * glow)
    local opacity = draw.opacity(self.shown * (item.refusal and 0.45 or 1))
    if item.draw then
        item.draw(x, y - 9 * scale, size)
    elseif item.image then
        draw.image(item.image, x - size / 2, y - 9 * scale - size / 2, size, size)
    else
        draw.text(item.title, x, y - 9, {size = 15, font = "bold", align = "centre", anchor = "middle", wrap = 84})
    end
    draw.opacity(opacity)
    tooltip.draw_price(item.price or {}, x, y + 31 * scale, #(item.price or {}) > 1 and 11 or 13, true)
    local key = labels.key(self.actions[index])
    if key then
        style.tag(key, self.x + across * (inner + 1), self.y + down * (inner + 1) - 9, {centre = true, size = 13})
    end
end

local function draw_middle(self, scale)
    draw.circle(self.x, self.y, (INNER - 6) * scale, {colour = "#11141ae8", outline = "#a08a58", thickness = 1.5})
    local item = self.items[self.hovered or 0]
    local title = {size = 19, font = "bold", align = "centre", colour = style.accent, fit = 150}
    local body = {size = 13, align = "centre", colour = style.dim, wrap = 156}
    local text = item and (item.refusal or item.text or "")
        or self.pages > 1 and tr("Page {1} of {2}: click here, or turn the wheel", self.page + 1, self.pages)
        or tr("{1} cancels", keys.of("cancel") or "")
    body.colour = item and item.refusal and style.bad or body.colour
    local top = self.y - (26 + (text ~= "" and select(2, draw.measure(text, body)) or 0)) / 2
    draw.text(item and item.title or self.title, self.x, top, title)
    draw.text(text, self.x, top + 26, body)
end

---Gives false once it has closed and folded away.
---@param elapsed number
---@return boolean
function ring:draw(elapsed)
    local step = self.is_open and elapsed / OPENING_SECONDS or -elapsed / CLOSING_SECONDS
    self.shown = math.max(0, math.min(self.shown + step, 1))
    if self.shown == 0 then
        return self.is_open
    end
    local left = 1 - self.shown
    local scale = 1 - 0.45 * left ^ 3
    local opacity = draw.opacity(self.shown)
    draw.circle(self.x, self.y, (OUTER + 8) * scale, {colour = "#00000088", softness = 22})
    for index = 1, #self.items do
        local glow = self.glows[index] or 0
        self.glows[index] = glow + ((index == self.hovered and 1 or 0) - glow) * math.min(elapsed * 18, 1)
        draw_segment(self, index, scale, -50 * left ^ 2)
    end
    draw_middle(self, scale)
    draw.opacity(opacity)
    return true
end

return ring
