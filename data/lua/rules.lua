---@meta
-- The API of Muster's rules scripts, for the Lua language server. docs/lua.md is the manual.

---@class Point
---@field x number
---@field z number

---@alias Place Point|Entity

---A component, or a list or an item inside one. Its fields are those of its JSON form, read and set in place.
---@alias Component table<string|integer, any>

---@alias EventName
---| "start"
---| "tick"
---| "spawned"
---| "changed"
---| "removed"
---| "fired"
---| "impact"
---| "damaged"
---| "died"
---| "placed"
---| "built"
---| "trained"
---| "upgraded"
---| "researched"
---| "overpopulated"
---| "deposited"
---| "depleted"
---| "felled"
---| "boarded"
---| "unloaded"
---| "idle"
---| "refused"
---| "entered"
---| "left"
---| "used"
---| "message"
---| "defeated"
---| "victory"

---@class Event
---@field name string
---@field entity? Entity To whom it happened.
---@field type? string The entity's type.
---@field player integer The entity's owner, or the player concerned.
---@field other? Entity Who caused it, or its target.
---@field detail? string
---@field amount number
---@field point Point

---@class EmitOptions
---@field entity? Entity Gives the event its type, player and point.
---@field player? integer
---@field other? Entity
---@field detail? string
---@field amount? number
---@field point? Place
---@field public private? boolean Only the player's team hears of it.

---@class OrderOptions
---@field point? Place
---@field target? Entity
---@field name? string A type, a formation, or whatever the kind of order needs.
---@field amount? number
---@field queued? boolean After what the units are doing, not in its place.

---One entity's share of an order.
---@class Task
---@field kind string
---@field player integer
---@field entity? Entity Nil if the order's scope is "player".
---@field point? Point
---@field target? Entity
---@field name? string
---@field amount number

---Nothing or true allows. False or a reason for the player refuses.
---@alias Verdict nil|boolean|string

---@class AbilityDefinition
---@field scope? "queued"|"instant"|"player"
---@field needs? "point"|"target"
---@field check? fun(order: Task): Verdict Called when it is given, and again before a queued one starts.
---@field obvious? fun(order: Task): boolean Whether a right click there means this order.
---@field start fun(order: Task)
---@field update? fun(order: Task): boolean Called each tick after the start, for as long as it returns true.
---@field finish? fun(order: Task) Called when a started order is done or dropped.

---@class OrderDefinition: AbilityDefinition
---@field type? string Only this type, and those that extend it, can take the order.
---@field has? string Only entities with this component can take the order.
---@field range? number The unit first comes within this many metres of the target or point.

---@class OrderHook: OrderOptions
---@field kind string
---@field player integer
---@field entities Entity[]

---@class PlacementHook
---@field player integer
---@field type string
---@field point Point
---@field yaw number

---@class TargetHook
---@field attacker Entity
---@field target Entity

---@class DamageHook
---@field attacker? Entity
---@field target Entity
---@field kind? string
---@field amount number After armour.

---@class Query
---@field type? string That type, or one that extends it.
---@field name? string
---@field has? string A component.
---@field owner? integer
---@field allies_of? integer
---@field enemies_of? integer
---@field seen_by? integer
---@field inside? Entity A region.
---@field near? Place Sorts the result, nearest first.
---@field radius? number From `near`, to an entity's centre.

---A disc, or a box if it has a width and a depth.
---@class Shape
---@field point Place
---@field radius? number
---@field width? number
---@field depth? number
---@field yaw? number

---@class CutQuery
---@field type string What would be built.
---@field point Place
---@field yaw? number
---@field mover Entity|string Who must get through: a unit or a type.
---@field from Place|Place[]
---@field to Place

---@class Modifier
---@field stat string Such as "mover.speed".
---@field set? number
---@field add? number
---@field multiply? number
---@field order? integer
---@field tag? string
---@field stacking? "add"|"refresh"|"strongest"
---@field limit? integer
---@field seconds? number
---@field types? string[]

---All that scripts keep from tick to tick, apart from components. It holds plain data, and is saved and hashed.
---@type table<any, any>
state = {}

---@class Game
---@field tick integer How many ticks are done; there are 20 in a second.
---@field time number The same, in seconds.
---@field size Point? The map's extent in metres; nil if it has no terrain.
---@field player_count integer Players are numbered from 1; 0 is the neutral one.
---@field winner integer? A team.
game = {}

---Adds a handler of an event. Only while scripts load.
---@param name EventName|string
---@param handler fun(event: Event)
function game.on(name, handler) end

---Names an event of the game's own. Only while scripts load.
---@param name string
function game.define_event(name) end

---Sends an event that the game has defined.
---@param name string
---@param options? EmitOptions
function game.emit(name, options) end

---Shows a message to one player, or to all.
---@param text string
---@param player? integer
function game.say(text, player) end

---Names a function for timers to call. Only while scripts load.
---@param name string
---@param handler fun(data: any)
function game.define_timer(name, handler) end

---Calls a timer's function once, at least a tick from now.
---@param seconds number
---@param name string
---@param data? any Plain data.
---@return integer id
function game.after(seconds, name, data) end

---Calls a timer's function again and again.
---@param seconds number
---@param name string
---@param data? any Plain data.
---@return integer id
function game.every(seconds, name, data) end

---@param id? integer
---@return boolean was_running
function game.cancel_timer(id) end

---Adds a function that may change the table that it is given, or refuse. Only while scripts load.
---@param name "order"|"placement"|"target"|"damage"
---@param handler fun(question: table): Verdict
---@overload fun(name: "order", handler: fun(order: OrderHook): Verdict)
---@overload fun(name: "placement", handler: fun(placement: PlacementHook): Verdict)
---@overload fun(name: "target", handler: fun(choice: TargetHook): Verdict)
---@overload fun(name: "damage", handler: fun(blow: DamageHook): Verdict)
function game.hook(name, handler) end

---Adds a kind of order. Only while scripts load.
---@param name string
---@param definition OrderDefinition
function game.define_order(name, definition) end

---Adds an order that only units with it in their `abilities` can take. Only while scripts load.
---@param name string
---@param definition AbilityDefinition
function game.define_ability(name, definition) end

---Gives an order as the entities' owner would, or as the player of that number.
---@param who Entity|Entity[]|integer
---@param kind string
---@param options? OrderOptions
---@return boolean taken
---@return string? reason
function game.order(who, kind, options) end

---@param type string
---@param owner integer
---@param place Place
---@param yaw? number Degrees; 0 faces +z, and 90 faces +x.
---@return Entity
function game.spawn(type, owner, place, yaw) end

---A copy of a type's components.
---@param name string
---@return table<string, table>
function game.type(name) end

---@param place Place
---@return number height
---@return number water_depth
function game.ground(place) end

---The entities in the world that meet every condition, in order of id unless `near` is given.
---@param query? Query
---@return Entity[]
function game.find(query) end

---The first entity in the world with this name. It is an error if there is none.
---@param name string
---@return Entity
function game.named(name) end

---Over the ground, from centre to centre.
---@param from Place
---@param to Place
---@return number
function game.distance(from, to) end

---The way that a unit, or one of a type, would go. Nil if there is none.
---@param mover Entity|string
---@param from Place
---@param to Place
---@return Point[]? points
---@return number? length
function game.route(mover, from, to) end

---The entities whose obstacles overlap the shape, in order of id.
---@param shape Shape
---@return Entity[]
function game.obstacles(shape) end

---Whether building there would take away a way that there is now.
---@param query CutQuery
---@return boolean
function game.would_cut(query) end

---@param player integer
---@param resource string
---@return number amount
---@return number cap
function game.stock(player, resource) end

---Adds what fits under the cap, or takes what there is.
---@param player integer
---@param resource string
---@param amount number
---@return number change
function game.add_stock(player, resource, amount) end

---Takes all of the cost, or nothing.
---@param player integer
---@param cost table<string, number>
---@return boolean paid
---@return string? reason
function game.pay(player, cost) end

---@param player integer
---@return integer used
---@return integer housed
function game.population(player) end

---Whether the type's recipe, and with a place its placement, allow it now.
---@param player integer
---@param type string
---@param place? Place
---@param yaw? number
---@return boolean allowed
---@return string? reason
function game.can_make(player, type, place, yaw) end

---@param player integer
---@param type string
---@return integer times
function game.researched(player, type) end

---Gives the player research, free and at once.
---@param player integer
---@param type string
function game.grant(player, type) end

---@param place Place
---@return boolean felled
function game.fell_tree(place) end

---False once the player is defeated, and for a seat that the set-up closed.
---@param player integer
---@return boolean
function game.in_play(player) end

---The entity that holds a player's components and modifiers.
---@param number integer
---@return Entity
function game.player(number) end

---@param player integer
---@param other integer
---@return "ally"|"enemy"|"neutral"
function game.stance(player, other) end

---Sets how one player stands towards another of a different team. It goes one way.
---@param player integer
---@param other integer
---@param stance "ally"|"enemy"
function game.set_stance(player, other, stance) end

---@param player integer
---@param what Place
---@return boolean
function game.sees(player, what) end

---The player's team wins.
---@param player integer
function game.win(player) end

---The player is out. When the seats that are left are all of one team, it wins.
---@param player integer
function game.defeat(player) end

---Any other key is the name of a component, which is nil if the entity has none.
---@class Entity
---@field id integer
---@field exists boolean False once it is removed.
---@field present boolean Whether it is in the world, and not inside another.
---@field type string? Can be set.
---@field owner integer Can be set.
---@field position Point Can be set.
---@field target Entity? What it is attacking.
---@field built number The fraction of its construction that is done.
---@field queue {type: string, progress: number}[] What it is making.
---@field passengers Entity[]
---@field inside Entity? Its container.
---@field current_order Task?
---@field [string] Component?
local Entity = {}

---Whether it is of this type, or of one that extends it.
---@param type string
---@return boolean
function Entity:is(type) end

---@param kind string
---@param options? OrderOptions
---@return boolean taken
---@return string? reason
function Entity:order(kind, options) end

---Whether a place is in this entity's region.
---@param place Place
---@return boolean
function Entity:contains(place) end

---Takes it out of the match, with no death.
function Entity:remove() end

---@param killer? Entity
function Entity:kill(killer) end

---Strikes it, through its armour and the damage hook.
---@param amount number
---@param attacker? Entity
---@param kind? string A damage type.
---@return number lost
function Entity:damage(amount, attacker, kind) end

---@param amount number
---@return number restored
function Entity:heal(amount) end

---On a player's entity, it reaches all that the player owns, now or later.
---@param modifier Modifier
function Entity:add_modifier(modifier) end

---@param tag string
function Entity:remove_modifiers(tag) end

---@param tag string
---@return integer
function Entity:count_modifiers(tag) end

---Seconds until an ability is ready; nil if it has no such ability.
---@param ability string
---@return number?
function Entity:cooldown(ability) end

---Shows it doing something, such as "cast", until this is called with nil or the engine shows something else.
---@param activity? string
function Entity:show(activity) end
