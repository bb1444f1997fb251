-- The command card, at the bottom right.
local alerts = require("hud.alerts")
local commands = require("hud.commands")
local cues = require("hud.cues")
local icons = require("hud.icons")
local labels = require("hud.labels")
local style = require("hud.style")
local tooltip = require("hud.tooltip")
local ui = require("ui")

local card = {}

local COLUMNS, CELL, GAP, PADDING = 5, 52, 4, 10

local function draw_face(made, box)
    local x, y = box.x + CELL / 2, box.y + CELL / 2
    local opacity = draw.opacity(made.refusal and 0.4 or 1)
    if made.type then
        icons.type(made.type, x, y, CELL - 6)
    else
        icons.draw(made.icon, x, y, CELL - 20, made.other_icon)
    end
    draw.opacity(opacity)
    if made.waiting then
        draw.arc(x, y, 0, CELL / 2 - 3, 360 * (1 - made.waiting), 360, "#000000a0")
    end
    local key = labels.key(made.action)
    if key then
        style.tag(key, box.x + 2, box.y + 2)
    end
    if made.count then
        style.tag(made.count, box.x + CELL - 2, box.y + CELL - 19, {right = true, size = 13, colour = style.text})
    end
end

local function draw_button(hud, made, box, panel)
    local is_clicked, is_hovered = ui.area(box)
    local is_chosen = hud.aim ~= nil and hud.aim.label == labels.name("order", made.name)
    style.well(box, is_chosen and "chosen" or made.refusal and "disabled" or is_hovered and "hovered" or nil)
    draw_face(made, box)
    if is_hovered and not hud.ring then
        local tip = made.tip()
        tip.key = labels.key(made.action)
        tooltip.show(tip, panel)
    end
    if is_hovered and made.undo and input.pressed("Mouse Right") then
        made.undo()
    elseif is_clicked or (made.action and keys.take(made.action)) then
        if made.refusal then
            alerts.refuse(labels.refusal(made.refusal))
        else
            cues.emit("click", made.name)
            made.run()
        end
    end
end

---@param hud Hud
function card.draw(hud)
    local general, particular = commands.list(hud)
    if #general + #particular == 0 then
        return
    end
    local slot = 0
    for _, made in ipairs(particular) do
        slot = slot + (made.action and 0 or 1)
        made.action = made.action or commands.slots[slot]
    end
    local first_rows = math.ceil(#particular / COLUMNS)
    local rows = first_rows + math.max(math.ceil(#general / COLUMNS), hud.focus and 1 or 0)
    rows = math.max(rows, hud.focus and 2 or 1)
    local columns = hud.focus and COLUMNS or math.min(#particular, COLUMNS)
    local width, height = columns * (CELL + GAP) - GAP + 2 * PADDING, rows * (CELL + GAP) - GAP + 2 * PADDING
    local panel = ui.screen():inset(style.margin, style.margin):place(width, height, 1, 1)
    style.panel(panel)
    for index = 0, rows * columns - 1 do
        local box = ui.box(panel.x + PADDING + index % columns * (CELL + GAP),
            panel.y + PADDING + index // columns * (CELL + GAP), CELL, CELL)
        local made = index < first_rows * columns and particular[index + 1] or general[index + 1 - first_rows * columns]
        if made and not made.is_gap then
            draw_button(hud, made, box, panel)
        else
            draw.rectangle(box.x, box.y, CELL, CELL, {colour = "#00000030", radius = 5})
        end
    end
end

return card
