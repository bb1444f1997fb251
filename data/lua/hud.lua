---@meta
-- What interface scripts have during a match, for the Lua language server. docs/hud.md is the manual.
-- Places on the screen are in units, and places in the world in metres.

---With no `y`, it lies on the ground or the water.
---@class WorldPoint
---@field x number
---@field y? number
---@field z number

---@class Status
---@field tick integer
---@field seconds number
---@field player integer whose view this is; 0 sees everything
---@field watching boolean a spectator, or the viewer of a replay
---@field can_order boolean
---@field sandbox boolean
---@field population integer
---@field housing integer
---@field loaded number the fraction of the game's models that are ready
---@field winner? integer a team
---@field size? WorldPoint of the map; nil with no terrain

---@class SeenPlayer
---@field number integer
---@field name string
---@field team integer
---@field colour number[]
---@field enemy boolean
---@field defeated boolean
---@field start WorldPoint of allies only
---@field components table `stock`, `builder` and the game's own; empty for an enemy

---@class SeenEntity: WorldPoint
---@field id integer
---@field type? string
---@field owner integer
---@field yaw number
---@field radius number
---@field height number of its model
---@field health? number the fraction left
---@field built number the fraction done
---@field activity string
---@field can_move boolean
---@field selectable boolean
---@field remembered boolean out of sight, and as it was last seen

---@class Details
---@field id integer
---@field components table
---@field resource_left? number
---@field orders? {kind: string, name: string?, target: integer?, point: WorldPoint?, amount: number}[]
---@field queue? {type: string, progress: number, seconds: number}[]
---@field overpopulated? boolean
---@field rally? WorldPoint
---@field load? {resource: string, amount: number}
---@field passengers? string[] their types
---@field abilities? table<string, {range: number, cooldown: number, left: number}>
---@field stance? "aggressive"|"defensive"|"passive"

---@class Offer
---@field cost table<string, number>
---@field seconds number
---@field population integer
---@field researched integer
---@field refusal? string

---@class Plot: WorldPoint
---@field yaw number
---@field refusal? string

---@class SeenEvent
---@field name string
---@field entity? integer
---@field type? string
---@field player integer
---@field other? integer
---@field detail? string
---@field amount number
---@field point WorldPoint

---@class HudOrderOptions
---@field entities? integer|integer[] none for a player's own order
---@field target? integer
---@field point? WorldPoint
---@field name? string
---@field amount? number
---@field queued? boolean

---@class SeenQuery
---@field owner? integer
---@field type? string exactly that type
---@field has? string a component of its type
---@field selected? boolean
---@field on_screen? boolean
---@field near? WorldPoint
---@field radius? number

match = {}

---@return Status
function match.status() end

---@return {frame_seconds: number, tick_seconds: number, entities: integer, draw_calls: integer, triangles: integer,
---  renderer: string}
function match.performance() end

---@return integer[] numbers
function match.players() end

---@param number? integer the viewing player by default
---@return SeenPlayer?
function match.player(number) end

---Looks through that player's eyes, or with 0 sees everything. Only for someone who is watching.
---@param player integer
---@return boolean
function match.watch(player) end

---@return {resource: string, amount: number, cap: number?}[]
function match.stock() end

---@return string[]
function match.types() end

---Its components as in types.json, and `extends`, the set of its own name and its ancestors'. Do not change it.
---@param name string
---@return table?
function match.type(name) end

---The orders and abilities that the game's scripts define.
---@return {name: string, scope: string, needs: string?, ability: boolean, type: string?, has: string?}[]
function match.defined_orders() end

---What it would take for the player to make one now. Nil for a type with no recipe.
---@param type string
---@return Offer?
function match.offer(type) end

---@param id? integer
---@return SeenEntity?
function match.entity(id) end

---Those of the ids that are in the view.
---@param ids integer[]
---@return integer[]
function match.present(ids) end

---@param query? SeenQuery
---@return integer[] ids
function match.find(query) end

---Nil until a view has them: ask in every frame.
---@param id integer
---@param with_stats? boolean
---@return Details?
function match.details(id, with_stats) end

---@return integer[] ids
function match.idle_workers() end

---Asks whether the type may stand at up to 64 places, and gives the answers to an earlier frame's question.
---@param type string
---@param points WorldPoint[]
---@param yaw? number
---@return Plot[]
function match.probe(type, points, yaw) end

---This frame's.
---@param name? string
---@param player? integer
---@param most? integer
---@return SeenEvent[]
function match.events(name, player, most) end

---A refusal comes later, as the event "refused".
---@param kind string
---@param options? HudOrderOptions
---@return boolean sent false for someone who is watching or defeated
function match.order(kind, options) end

---@alias SelectedType {type: string, first: integer, count: integer}

selection = {}

---@param most? integer
---@return integer[] ids rising
function selection.get(most) end

---@return integer
function selection.count() end

---@param id integer
---@return boolean
function selection.has(id) end

---@return SelectedType[]
function selection.types() end

---@param ids integer|integer[]
---@param add? boolean
function selection.set(ids, add) end

---@param ids integer|integer[]
function selection.remove(ids) end

---@param x number
---@param y number
---@param toggle? boolean
---@return integer? id
function selection.click(x, y, toggle) end

---@param x number
---@param y number
---@param other_x number
---@param other_y number
---@param add? boolean
function selection.box(x, y, other_x, other_y, add) end

---@class CameraPose
---@field x? number
---@field z? number
---@field azimuth? number degrees; at 0 it looks along -z
---@field inclination? number degrees above the horizon
---@field distance? number

---@class CameraLimits
---@field least_distance? number
---@field most_distance? number
---@field least_inclination? number
---@field most_inclination? number
---@field field_of_view? number
---@field pan_speed? number distances a second
---@field turn_speed? number degrees a second

---@class Steering
---@field right? number held, from -1 to 1, as are the next four
---@field forward? number
---@field spin? number
---@field tilt? number
---@field zoom? number
---@field spin_degrees? number
---@field tilt_degrees? number
---@field zoom_steps? number

camera = {}

---@return CameraPose
function camera.get() end

---@param pose CameraPose|WorldPoint
---@param at_once? boolean
function camera.set(pose, at_once) end

---@param limits? CameraLimits
function camera.set_limits(limits) end

---@param steering Steering
function camera.steer(steering) end

---@return WorldPoint[] corners of what is on the screen, at the height of the camera's focus
function camera.outline() end

---@class Pick
---@field entity? integer
---@field model? integer the id of one that a script drew in the last frame
---@field point? WorldPoint on the ground behind them
---@field tree? WorldPoint the foot of a tree

---@class Look
---@field model? string as a type would name it
---@field type? string or a type, for its model, scale and tint
---@field player? integer whose colour it wears; the viewing player's by default
---@field colour? Colour in place of that
---@field tint? Colour multiplies it all; with alpha, a ghost

---@class WorldModel: Look
---@field at WorldPoint
---@field yaw? number
---@field pitch? number
---@field roll? number
---@field scale? number|{x: number?, y: number?, z: number?}
---@field activity? string whose clip it plays
---@field time? number seconds into that
---@field id? integer above 0, for world.pick

---@alias SideColours {own: Colour?, other: Colour?, enemy: Colour?, building: Colour?, all: boolean?}

world = {}

---@param x number
---@param y number
---@return Pick
function world.pick(x, y) end

---@param x number
---@param y number
---@return WorldPoint?
function world.ground(x, y) end

---@param point WorldPoint
---@return number? x, number? y nothing if it is behind the camera
function world.project(point) end

---@param point WorldPoint
---@return number
function world.height(point) end

---@param model WorldModel
function world.model(model) end

---@param point WorldPoint
---@param radius number
---@param colour Colour
---@param shape? "ring"|"disc"|"square"|"blob"
function world.decal(point, radius, colour, shape) end

---@param from WorldPoint
---@param to WorldPoint
---@param colour Colour
---@param straight? boolean through the air, and not along the ground
function world.line(from, to, colour, straight) end

---Under all that is selected.
---@param colours SideColours
function world.rings(colours) end

---Over all that is hurt or being built, and over a selection of up to 60; with `all`, over everything.
---@param colours SideColours
function world.bars(colours) end

---@param name "grid"|"graph"|"routes"|"flow"
---@param colour Colour
function world.overlay(name, colour) end

---@param look Look
---@return Image? nil until the model has loaded
function world.portrait(look) end

---@return Image? nil with no terrain
function world.minimap() end
