-- What the bot needs to know of each type, worked out once from the game's data.

---@class Kind
---@field is_soldier boolean
---@field is_building boolean
---@field is_armed boolean
---@field worth number what it costs in all
---@field room integer what it takes in houses
---@field houses integer
---@field half_size number from its middle to its edge
---@field makes string[]
---@field requires string[]
---@field damage_type? string
---@field armour? string

---@type table<string, Kind>
local kinds = {}

for _, name in ipairs(bot.types()) do
    local data = bot.type(name)
    local weapon = data.weapons and data.weapons[1]
    local obstacle = data.obstacle
    local worth = 0
    for _, amount in pairs(data.recipe and data.recipe.cost or {}) do
        worth = worth + amount
    end
    kinds[name] = {
        is_soldier = weapon ~= nil and data.mover ~= nil and not data.gatherer,
        is_building = data.health ~= nil and not data.mover,
        is_armed = weapon ~= nil,
        worth = worth,
        room = data.population and data.population.uses or 0,
        houses = data.population and data.population.houses or 0,
        half_size = obstacle and math.max(obstacle.radius, obstacle.size.x / 2, obstacle.size.z / 2) or 0,
        makes = data.producer and data.producer.types or {},
        requires = data.recipe and data.recipe.requires or {},
        damage_type = weapon and weapon.damage_type,
        armour = data.health and data.health.armour,
    }
end

return kinds
