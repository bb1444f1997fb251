-- Ways to select by key: control groups, idle workers and the army; and their buttons.
local cues = require("hud.cues")
local icons = require("hud.icons")
local labels = require("hud.labels")
local minimap = require("hud.minimap")
local notes = require("hud.notes")
local selected = require("hud.selected")
local style = require("hud.style")
local tooltip = require("hud.tooltip")
local ui = require("ui")

local groups = {}

local COUNT = 10
local DOUBLE_PRESS_SECONDS = 0.4
local BUTTON, CHIP = 46, 42

local members   -- lists of ids, by number
local last = {} -- the group that was last recalled, and when
local last_idle = 0
local next_checked = 0

local function choose(hud, ids, adds)
    selection.set(ids, adds and hud.commanding)
    hud.aim, hud.placing, hud.focus = nil, nil, nil
    local first = match.entity(selection.get(1)[1])
    if first then
        cues.emit("select", first.type)
    end
    return first
end

local function recall(hud, number)
    local first = members[number] and choose(hud, members[number], keys.held("add"))
    local now = screens.time()
    if first and last.number == number and now - last.time < DOUBLE_PRESS_SECONDS then
        camera.set(first)
    end
    last = {number = number, time = now}
end

local function go_to_idle_worker(hud)
    local idle = match.idle_workers()
    table.sort(idle)
    local chosen = idle[1]
    for index = #idle, 1, -1 do
        chosen = idle[index] > last_idle and idle[index] or chosen
    end
    local first = chosen and choose(hud, keys.held("add") and idle or {chosen})
    if first then
        last_idle = chosen
        camera.set(first)
    end
end

local function select_army(hud)
    local army = {}
    for _, name in ipairs(match.types()) do
        local components = match.type(name)
        if components.weapons and components.mover and not components.gatherer then
            local found = match.find({owner = hud.status.player, type = name})
            table.move(found, 1, #found, #army + 1, army)
        end
    end
    choose(hud, army, keys.held("add"))
end

local function focus_next_type(hud)
    for index, kind in ipairs(hud.kinds) do
        if kind == hud.focus then
            hud.focus = hud.kinds[index % #hud.kinds + 1]
            return
        end
    end
end

local function saved_members()
    local saved = {}
    for number = 1, COUNT do
        local is_sound, present = pcall(match.present, notes.get("group_" .. number))
        saved[number] = is_sound and present and notes.get("group_" .. number) or nil
    end
    return saved
end

---@param hud Hud
function groups.update(hud)
    members = members or saved_members()
    for number = 1, COUNT do
        if keys.take("group_" .. number) then
            if keys.held("assign") then
                members[number] = (hud.commanding or hud.status.watching) and selection.get() or nil
                notes.set("group_" .. number, members[number] or {})
            else
                recall(hud, number)
            end
        end
    end
    if keys.take("idle_worker") then
        go_to_idle_worker(hud)
    elseif keys.take("army") then
        select_army(hud)
    elseif keys.take("next_type") then
        focus_next_type(hud)
    end
end

-- Members that are out of the view stay in the group, as they may only be inside something. Counting a large group
-- takes a while, so one group is counted in each frame.
local function count_next_group()
    next_checked = next_checked % COUNT + 1
    for number, group in pairs(members) do
        if number == next_checked or not group.present then
            group.present = match.present(group)
        end
    end
end

local function draw_chips(hud)
    local row = selected.box()
    local x, y = row.x + 6, hud.focus and row.y - CHIP - 4 or row.y + row.height - CHIP
    for number = 1, COUNT do
        local present = members[number] and members[number].present
        local first = present and match.entity(present[1])
        if first then
            local box = ui.box(x, y, CHIP, CHIP)
            input.cover(box:unpack())
            local is_clicked, is_hovered = ui.area(box)
            style.well(box, is_hovered and "hovered" or nil)
            icons.type(first.type, x + CHIP / 2, y + CHIP / 2, CHIP - 8, first.owner)
            style.tag(labels.key("group_" .. number) or "", x + 1, y + 1)
            style.tag(#present, x + CHIP - 1, y + CHIP - 16, {right = true, colour = style.text})
            if is_clicked then
                recall(hud, number)
            end
            x = x + CHIP + 4
        end
    end
end

local function draw_idle_button(hud)
    local idle = match.idle_workers()
    local first = not hud.status.watching and match.entity(idle[1])
    if not first then
        return
    end
    local map = minimap.box(hud)
    local box = ui.box(map.x, map.y - BUTTON - 6, BUTTON, BUTTON)
    input.cover(box:unpack())
    local is_clicked, is_hovered = ui.area(box)
    style.well(box, is_hovered and "hovered" or "chosen")
    icons.type(first.type, box.x + BUTTON / 2, box.y + BUTTON / 2, BUTTON - 8)
    style.tag(#idle, box.x + BUTTON - 2, box.y + BUTTON - 19, {right = true, size = 13})
    if is_hovered then
        local hint = tr("Go to the next one; with Shift, select them all.")
        tooltip.show({title = tr("Idle workers"), key = labels.key("idle_worker"), text = hint}, box)
    end
    if is_clicked then
        go_to_idle_worker(hud)
    end
end

---@param hud Hud
function groups.draw(hud)
    count_next_group()
    draw_chips(hud)
    draw_idle_button(hud)
end

return groups
