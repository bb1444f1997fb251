-- Two armies of 5,000 are drawn up in regiments, and advance. An army that is down to a fiftieth has lost.

local SIDE = 10 -- a regiment is this many soldiers wide and deep
local PITCH = 19 -- metres from one regiment to the next
local NO_MANS_LAND = 18
local BEATEN = 100

local TYPES = {S = "spearman", A = "archer", K = "knight"}
local SPACING = {spearman = 1.4, archer = 1.4, knight = 1.75}

-- Each army's lines of regiments, from the front.
local ORDERS_OF_BATTLE = {
    {"KSSSSSSSSK", "KAAAAAAAAK", "SSSSSSSSSS", "AAASSSSAAA", "KKAAAAAAKK"},
    {"SSSSKKSSSS", "AAAAKKAAAA", "SSSSSSSSSS", "AAASSSSAAA", "KKAAAAAAKK"},
}

state.is_ordering = false
state.is_led = false -- by Blue's player, whose idle soldiers are then left alone

---@param player integer
---@param type string
---@param x number
---@param z number
---@return Entity[]
local function draw_up(player, type, x, z)
    local soldiers = {}
    for index = 0, SIDE * SIDE - 1 do
        local rank, file = index // SIDE - (SIDE - 1) / 2, index % SIDE - (SIDE - 1) / 2
        local place = {x = x + rank * SPACING[type], z = z + file * SPACING[type]}
        soldiers[index + 1] = game.spawn(type, player, place, player == 1 and 90 or -90)
    end
    return soldiers
end

---@param soldiers Entity[]
---@param point Point
local function advance(soldiers, point)
    state.is_ordering = true
    game.order(soldiers, "attack_move", {point = point})
    state.is_ordering = false
end

game.on("start", function()
    local middle = {x = game.size.x / 2, z = game.size.z / 2}
    for player, lines in ipairs(ORDERS_OF_BATTLE) do
        local back = player == 1 and -1 or 1
        for line, letters in ipairs(lines) do
            for column = 1, #letters do
                local x = middle.x + back * (NO_MANS_LAND + (line - 1) * PITCH)
                local z = middle.z + (column - (#letters + 1) / 2) * PITCH
                advance(draw_up(player, TYPES[letters:sub(column, column)], x, z), {x = middle.x - back * 30, z = z})
            end
        end
    end
    game.say("Ten thousand soldiers meet. Blue fights by itself until you give an order.")
    game.every(4, "rally")
end)

game.hook("order", function()
    state.is_led = state.is_led or not state.is_ordering
end)

---Sends those with nothing to do at the enemy, in bands of neighbours.
---@param player integer
---@param soldiers Entity[]
local function rally(player, soldiers)
    local bands, keys = {}, {}
    for _, soldier in ipairs(soldiers) do
        if not soldier.current_order and not soldier.target then
            local place = soldier.position
            local key = place.x // 40 * 100 + place.z // 40
            if not bands[key] then
                bands[key], keys[#keys + 1] = {}, key
            end
            table.insert(bands[key], soldier)
        end
    end
    for _, key in ipairs(keys) do
        local band = bands[key]
        local query = {type = "soldier", enemies_of = player, near = band[1], radius = 40}
        local enemy = game.find(query)[1]
        query.radius = nil
        advance(band, (enemy or game.find(query)[1]).position)
    end
end

game.define_timer("rally", function()
    local armies = {game.find({type = "soldier", owner = 1}), game.find({type = "soldier", owner = 2})}
    local weaker = #armies[1] < #armies[2] and 1 or 2
    if #armies[weaker] <= BEATEN then
        game.win(3 - weaker)
        return
    end
    rally(2, armies[2])
    if not state.is_led then
        rally(1, armies[1])
    end
end)
