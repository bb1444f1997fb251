---@meta
-- The API of Muster's bots, for the Lua language server. docs/bots.md is the manual.

---@alias BotPlace Point|BotEntity

---@class BotOrderOptions
---@field point? BotPlace
---@field target? BotEntity One that is seen or remembered.
---@field name? string A type, a formation or an ability.
---@field amount? number A count or an angle.
---@field queued? boolean After what they are doing, not in its place.

---@class BotOrder
---@field kind string
---@field point? Point
---@field target? BotEntity
---@field name? string
---@field amount number

---@class BotQuery
---@field side? "own"|"ally"|"enemy"|"neutral"
---@field type? string That type, or one that extends it.
---@field has? string A component that its type has.
---@field near? BotPlace The nearest then come first.
---@field radius? number

---Something as the bot's team sees or remembers it. It can be compared, used as a key and kept in `state`.
---@class BotEntity
---@field known boolean Whether it is seen or remembered. If not, the rest are nil or false.
---@field seen boolean Whether it is in sight now.
---@field type string
---@field owner integer
---@field position Point
---@field health number The fraction that is left; nil if it cannot be hurt.
---@field built number The fraction of its construction that is done.
---@field resource_left? number For a resource that is in sight.
---@field current_order? BotOrder For the bot's own; nil if it is idle.
---@field queue {type: string, progress: number}[] For the bot's own.
local BotEntity = {}

---Whether it is of that type, or of one that extends it.
---@param type string
---@return boolean
function BotEntity:is(type) end

---@param kind string
---@param options? BotOrderOptions
function BotEntity:order(kind, options) end

---@class Bot
---@field player integer
---@field level string
---@field tick integer There are 20 in a second.
---@field time number In seconds.
---@field player_count integer
---@field size Point The map's extent; nil if it has no terrain.
---@field start Point Where its player began.
bot = {}

---Calls the routine again and again. Only at a file's top level.
---@param seconds number
---@param routine fun()
function bot.every(seconds, routine) end

---@param player integer
---@return "ally"|"enemy"|"neutral"
function bot.stance(player) end

---@param player integer
---@return boolean
function bot.defeated(player) end

---@param resource string
---@return number amount
---@return number cap
function bot.stock(resource) end

---@return integer used
---@return integer housed
---@return number limit
function bot.population() end

---@param type string
---@return integer times
function bot.researched(type) end

---The match checks the order when it takes it, and does not answer.
---@param who BotEntity|BotEntity[]|nil Nil for a player's own order.
---@param kind string
---@param options? BotOrderOptions
function bot.order(who, kind, options) end

---@return string[]
function bot.types() end

---A copy of the type's components, without modifiers.
---@param name string
---@return table<string, any>
function bot.type(name) end

---@param damage_type? string
---@param armour? string
---@return number
function bot.damage_factor(damage_type, armour) end

---With the player's modifiers.
---@param type string
---@return table<string, number> cost
---@return number seconds
function bot.cost(type) end

---@param type string
---@return boolean
---@return string? reason
function bot.can_make(type) end

---As far as the team knows.
---@param type string
---@param place BotPlace
---@param yaw? number
---@return Point|false snapped
---@return string? reason
function bot.can_place(type, place, yaw) end

---@param from BotPlace
---@param to BotPlace
---@return number metres
function bot.distance(from, to) end

---@param place BotPlace
---@return boolean
function bot.sees(place) end

---@param place BotPlace
---@return number? height Nil if it is unexplored.
---@return number? depth
function bot.ground(place) end

---@param place BotPlace
---@param radius number Up to 128.
---@param most? integer
---@return Point[] nearest_first
---@return integer count Of all, whatever `most` is.
function bot.trees(place, radius, most) end

---Whether the straight line is all explored ground that such a unit can cross. Trees and buildings do not count.
---@param type string
---@param from BotPlace
---@param to BotPlace
---@return boolean
function bot.is_clear(type, from, to) end

---What the team sees or remembers.
---@param query? BotQuery
---@return BotEntity[]
function bot.find(query) end
