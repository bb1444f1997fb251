-- Layout: a box is a rectangle, from which strips are cut.

---@class Box
---@field x number
---@field y number
---@field width number
---@field height number
local Box = {}
Box.__index = Box

local ui = {}

---@param x number
---@param y number
---@param width number
---@param height number
---@return Box
function ui.box(x, y, width, height)
    return setmetatable({x = x, y = y, width = math.max(width, 0), height = math.max(height, 0)}, Box)
end

---@return Box
function ui.screen()
    local width, height = draw.size()
    return ui.box(0, 0, width, height)
end

---@return number x, number y, number width, number height
function Box:unpack()
    return self.x, self.y, self.width, self.height
end

---@return number x, number y
function Box:middle()
    return self.x + self.width / 2, self.y + self.height / 2
end

---Cuts a strip off this box, and a gap after it. So do bottom, left and right.
---@param height number
---@param gap? number
---@return Box strip
function Box:top(height, gap)
    local strip = ui.box(self.x, self.y, self.width, height)
    self.y = self.y + height + (gap or 0)
    self.height = math.max(self.height - height - (gap or 0), 0)
    return strip
end

---@param height number
---@param gap? number
---@return Box strip
function Box:bottom(height, gap)
    local strip = ui.box(self.x, self.y + self.height - height, self.width, height)
    self.height = math.max(self.height - height - (gap or 0), 0)
    return strip
end

---@param width number
---@param gap? number
---@return Box strip
function Box:left(width, gap)
    local strip = ui.box(self.x, self.y, width, self.height)
    self.x = self.x + width + (gap or 0)
    self.width = math.max(self.width - width - (gap or 0), 0)
    return strip
end

---@param width number
---@param gap? number
---@return Box strip
function Box:right(width, gap)
    local strip = ui.box(self.x + self.width - width, self.y, width, self.height)
    self.width = math.max(self.width - width - (gap or 0), 0)
    return strip
end

---@param across number
---@param down? number the same by default
---@return Box
function Box:inset(across, down)
    down = down or across
    return ui.box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)
end

---A box of that size inside this one.
---@param width number
---@param height number
---@param across number 0 is at the left, and 1 at the right
---@param down number
---@return Box
function Box:place(width, height, across, down)
    return ui.box(self.x + (self.width - width) * across, self.y + (self.height - height) * down, width, height)
end

---@param width number
---@param height number
---@return Box
function Box:centre(width, height)
    return self:place(width, height, 0.5, 0.5)
end

local function share(box, cut, length, parts, gap)
    local weights = type(parts) == "table" and parts or nil
    local count = weights and #weights or parts
    local total = weights and 0 or count
    for _, weight in ipairs(weights or {}) do
        total = total + weight
    end
    local rest, boxes = box:inset(0), {}
    for i = 1, count do
        boxes[i] = cut(rest, (length - gap * (count - 1)) * (weights and weights[i] or 1) / total, gap)
    end
    return table.unpack(boxes)
end

---@param parts integer|number[] how many, or the weight of each
---@param gap? number
---@return Box ...
function Box:columns(parts, gap)
    return share(self, Box.left, self.width, parts, gap or 0)
end

---@param parts integer|number[]
---@param gap? number
---@return Box ...
function Box:rows(parts, gap)
    return share(self, Box.top, self.height, parts, gap or 0)
end

return ui
