-- What the selection can be told to do, worked out from its types' components.
local building = require("hud.building")
local labels = require("hud.labels")
local options = require("hud.options")
local orders = require("hud.orders")
local tooltip = require("hud.tooltip")

local commands = {}

---@class Command
---@field name string an order or a type
---@field icon? string
---@field type? string whose portrait it shows, in place of an icon
---@field action? string its key; one with none gets the next free slot
---@field tip fun(): Tip
---@field run fun()
---@field undo? fun() for the other button
---@field refusal? string
---@field count? integer
---@field waiting? number the fraction of its cool-down that is left

local DESCRIPTIONS = {
    move = "Go there without stopping to fight.",
    attack = "Attack a target, or go to a place and fight whatever is met on the way.",
    attack_ground = "Fire at a place.",
    stop = "Drop every order.",
    hold = "Stand here, and fire only at what is in range.",
    patrol = "Go there and back, fighting on the way.",
    build = "Choose a building from the ring.",
    repair = "Mend something that is damaged.",
    gather = "Choose a resource or a tree.",
    deposit = "Take the load to the nearest store.",
    unload = "Let the passengers out.",
    rally = "Choose where new units go. On a resource, workers start to gather.",
    cancel = "Cancel it, and get back what was paid.",
    aggressive = "Chases enemies that come near.",
    defensive = "Fights back, but stays in its place.",
    passive = "Attacks only when it is told to.",
}
local NEXT_STANCE = {aggressive = "defensive", defensive = "passive", passive = "aggressive"}
local NEXT_FORMATION = {[""] = "line", line = "box", box = "wedge", wedge = ""}
local SHIFTED_COUNT = 5

commands.slots = building.slots

local function command(name, action, run)
    local function tip()
        local usual = DESCRIPTIONS[name] and tr(DESCRIPTIONS[name])
        return {title = labels.name("order", name), text = labels.description("order", name) or usual}
    end
    return {name = name, icon = name, action = action, run = run, tip = tip}
end

local function at_once(hud, name, action, order)
    return command(name, action, function() orders.give(hud, name, order) end)
end

local function aimed(hud, name, action, aim)
    aim.kind = aim.kind or name
    aim.label = labels.name("order", name)
    return command(name, action, function() hud.aim, hud.placing = aim, nil end)
end

local function stance(hud, id)
    local details = match.details(id)
    local now = details and details.stance or "aggressive"
    local made = at_once(hud, "stance", "stance", {name = NEXT_STANCE[now]})
    made.icon = now
    function made.tip()
        return {title = tr("Stance: {1}", labels.name("order", now)), text = tr(DESCRIPTIONS[now])}
    end
    return made
end

local function formation(hud)
    local made = command("formation", "formation", function() hud.formation = NEXT_FORMATION[hud.formation] end)
    made.icon = hud.formation == "" and "loose" or hud.formation
    function made.tip()
        return {title = tr("Formation: {1}", labels.name("order", made.icon)), text = tr("For the orders that follow.")}
    end
    return made
end

-- The first selected entity whose type has that component.
local function first_with(hud, component)
    for _, kind in ipairs(hud.kinds) do
        if match.type(kind.type)[component] then
            return kind.first
        end
    end
end

local function add_general(hud, add)
    local mover, fighter = first_with(hud, "mover"), first_with(hud, "weapons")
    if fighter then
        local aim = mover and {kind = "attack_move", needs = "point", on_target = "attack"} or {needs = "target"}
        aim.hostile = true
        add(aimed(hud, "attack", "attack_move", aim))
    end
    if mover then
        add(aimed(hud, "move", "move", {needs = "point"}))
    end
    if mover or fighter then
        add(at_once(hud, "stop", "stop"))
    end
    if mover then
        add(at_once(hud, "hold", "hold"))
        add(aimed(hud, "patrol", "patrol", {needs = "point"}))
    end
    if mover and fighter then
        add(stance(hud, fighter))
    end
    if mover and selection.count() > 1 then
        add(formation(hud))
    end
end

local function making(hud, kind, name, details)
    local offer = match.offer(name)
    local count = 0
    for _, job in ipairs(details and details.queue or {}) do
        count = count + (job.type == name and 1 or 0)
    end
    local is_research = kind == "research" and offer ~= nil
    local limit = is_research and math.max(match.type(name).recipe and match.type(name).recipe.limit or 0, 1)
    if limit and offer.researched >= limit then
        return {name = name, is_gap = true} -- so that the others keep their keys
    end
    local under_way = limit and count > 0 and count + offer.researched >= limit and "It is being researched" or nil
    return {
        name = name,
        type = name,
        count = count > 0 and count or nil,
        refusal = under_way or offer and offer.refusal,
        tip = function()
            local tip = tooltip.of_type(name)
            tip.refusal = under_way and tr(under_way) or tip.refusal
            return tip
        end,
        run = function()
            orders.give(hud, kind, {name = name, amount = kind == "train" and keys.held("add") and SHIFTED_COUNT or 1})
        end,
        undo = count > 0 and function() orders.give(hud, "cancel", {name = name, entities = details.id}) end or nil,
    }
end

local function defined(hud, definition, ability)
    local for_player = definition.scope == "player"
    local made = definition.needs
        and aimed(hud, definition.name, nil,
            {needs = definition.needs, for_player = for_player, range = ability and ability.range})
        or at_once(hud, definition.name, nil, {entities = for_player and {} or nil})
    local tip = made.tip
    function made.tip()
        local told = tip()
        told.price = ability and {{icon = "time", text = tr("{1} s", labels.number(ability.cooldown))}}
        return told
    end
    made.other_icon = ability and "ability"
    if ability and (ability.left or 0) > 0 then
        made.waiting = ability.left / math.max(ability.cooldown, ability.left)
        made.count = math.ceil(ability.left)
        made.refusal = selection.count() == 1 and "The ability is not ready" or nil
    end
    return made
end

local function has_splash(components)
    for _, weapon in ipairs(components.weapons or {}) do
        if weapon.splash > 0 then
            return true
        end
    end
    return false
end

local function add_particular(hud, components, details, add)
    for _, name in ipairs(components.producer and components.producer.types or {}) do
        add(making(hud, match.type(name).research and "research" or "train", name, details))
    end
    for _, name in ipairs(components.upgrades or {}) do
        add(making(hud, "upgrade", name, details))
    end
    for _, definition in ipairs(match.defined_orders()) do
        local ability = components.abilities and components.abilities[definition.name]
        if definition.ability and ability then
            local present = details and details.abilities and details.abilities[definition.name]
            add(defined(hud, definition, present or ability))
        end
    end
    if components.gatherer then
        add(aimed(hud, "gather", nil, {needs = "either"}))
        add(at_once(hud, "deposit"))
    end
    if components.builder and components.builder.repairs then
        add(aimed(hud, "repair", nil, {needs = "target"}))
    end
    if components.container then
        add(components.mover and aimed(hud, "unload", nil, {needs = "point"}) or at_once(hud, "unload"))
    end
    if components.mover and has_splash(components) then
        add(aimed(hud, "attack_ground", nil, {needs = "point", hostile = true}))
    end
end

local function trains_units(components)
    for _, name in ipairs(components.producer and components.producer.types or {}) do
        if not match.type(name).research then
            return true
        end
    end
    return false
end

-- The game's options may hide an order, or keep it to the types that have some component. Resigning is
-- too final for a key that is next to others.
local function is_offered(name, components)
    local rule = options.orders and options.orders[name]
    if type(rule) == "string" then
        return components ~= nil and components[rule] ~= nil
    end
    return rule or (rule == nil and name ~= "resign")
end

local function suits(definition, hud, components)
    if definition.scope == "player" then
        return not hud.focus
    end
    return components ~= nil and (not definition.has or components[definition.has] ~= nil)
        and (not definition.type or definition.type == hud.focus.type or components.extends[definition.type])
end

---Those that any unit might have, and those of the type in focus or of the player.
---@param hud Hud
---@return Command[] general, Command[] particular
function commands.list(hud)
    local general, particular = {}, {}
    local components = hud.commanding and match.type(hud.focus.type) or nil
    local function add_to(list)
        return function(made)
            list[#list + 1] = (made.type or is_offered(made.name, components)) and made or nil
        end
    end
    local add, add_own = add_to(general), add_to(particular)
    if building.can_open(hud) and (not hud.focus or components and first_with(hud, "builder")) then
        add_own(command("build", "build", function() building.open(hud) end))
    end
    if components then
        local details = match.details(hud.focus.first)
        local is_site = match.entity(hud.focus.first).built < 1
        if not is_site then
            add_general(hud, add)
            add_particular(hud, components, details, add_own)
        end
        if trains_units(components) then
            add(aimed(hud, "rally", "move", {needs = "either"}))
        end
        if is_site or (details and details.queue and #details.queue > 0) then
            add(at_once(hud, "cancel", "scrap", {entities = hud.focus.first}))
        end
    end
    for _, definition in ipairs(hud.status.can_order and match.defined_orders() or {}) do
        if suits(definition, hud, components) and not definition.ability then
            add_own(defined(hud, definition))
        end
    end
    return general, particular
end

return commands
