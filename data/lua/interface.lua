---@meta
-- The API of Muster's interface scripts, for the Lua language server. docs/interface.md is the manual.
-- Lengths are in units, from the top left. Angles are in degrees, clockwise from straight up.

---"#rrggbb", "#rrggbbaa", or {red, green, blue, alpha} from 0 to 1.
---@alias Colour string|number[]

---A file in the game's folder or under interface/, or a name such as "@minimap" that the engine gives.
---@alias Image string

---@class Paint
---@field colour? Colour multiplies the image; without either, the shape is not filled
---@field to? Colour the other end of a gradient, which runs down, or outwards on an arc
---@field across? boolean the gradient runs to the right, or clockwise on an arc
---@field image? Image stretched over the shape, or bent along an arc
---@field part? number[] x, y, width and height of the part of the image to use, in fractions of it
---@field radius? number of a rectangle's corners
---@field angle? number turns a rectangle about its centre
---@field slice? number keeps a border of this many pixels of a rectangle's image from stretching
---@field border? number how wide that border is drawn; by default, a unit for each pixel
---@field outline? Colour
---@field thickness? number of the outline, which lies inside the edge; 1 by default
---@field softness? number the width of a blurred edge, for shadows and glows
---@field gap? number between an arc and its neighbours

---@class TextStyle
---@field size? number 16 by default
---@field colour? Colour white by default
---@field font? string "regular", "bold", "title", "mono", or a font file, found like an image
---@field align? "left"|"centre"|"right" which side of the text lies at x
---@field anchor? "top"|"middle"|"bottom" which side lies at y
---@field wrap? number breaks lines to fit this width
---@field fit? number or cuts them to this one, with an ellipsis
---@field spacing? number added between letters
---@field shadow? Colour|boolean

draw = {}

---At least 1280 by 720, unless the player has enlarged the interface.
---@return number width, number height, number pixels_a_unit
function draw.size() end

---@param x number
---@param y number
---@param width number
---@param height number
---@param paint Paint|Colour
function draw.rectangle(x, y, width, height, paint) end

---@param x number
---@param y number
---@param radius number
---@param paint Paint|Colour
function draw.circle(x, y, radius, paint) end

---A piece of a ring, or with an inner radius of 0, of a pie.
---@param x number
---@param y number
---@param inner number
---@param outer number
---@param from number
---@param to number
---@param paint Paint|Colour
function draw.arc(x, y, inner, outer, from, to, paint) end

---@param points number[] x, y, x, y and so on
---@param paint Paint|Colour
function draw.polygon(points, paint) end

---@param points number[] x, y, x, y and so on
---@param colour Colour
---@param thickness? number
---@param closed? boolean
function draw.line(points, colour, thickness, closed) end

---@param image Image
---@param x number
---@param y number
---@param width number
---@param height number
---@param paint? Paint|Colour
function draw.image(image, x, y, width, height, paint) end

---In pixels; nothing if there is no such image.
---@param image Image
---@return integer? width, integer? height
function draw.image_size(image) end

---@param text string|number
---@param x number
---@param y number
---@param style? TextStyle
---@return number width, number height
function draw.text(text, x, y, style) end

---@param text string|number
---@param style? TextStyle
---@return number width, number height
function draw.measure(text, style) end

---Until draw.unclip, only what is inside is drawn, or is under the pointer. Clips nest.
---@param x number
---@param y number
---@param width number
---@param height number
function draw.clip(x, y, width, height) end

function draw.unclip() end

---Fades all that follows on this screen.
---@param opacity number
---@return number before
function draw.opacity(opacity) end

---A colour between two others.
---@param from Colour
---@param to Colour
---@param fraction number
---@return number[]
function draw.mix(from, to, fraction) end

---@param colour Colour
---@param alpha number multiplies its own
---@return number[]
function draw.fade(colour, alpha) end

---A key or a button: "A", "Left Shift", "Escape", "Return", "Mouse Left", "Mouse Right", "Mouse Middle".
---@alias Control string

input = {}

---@return number x, number y, boolean present false outside the window, or under another screen
function input.pointer() end

---How far the pointer has moved since the last frame.
---@return number x, number y
function input.motion() end

---@param x number
---@param y number
---@param width number
---@param height number
---@return boolean
function input.over(x, y, width, height) end

---Marks an area as part of the interface, so that the world and the screens beneath leave the pointer alone there.
---@param x number
---@param y number
---@param width number
---@param height number
function input.cover(x, y, width, height) end

---Whether the pointer is over an area that was covered in this frame or the last, or under another screen.
---@return boolean
function input.covered() end

---@param control Control
---@return boolean pressed, integer clicks 2 for a double click
function input.pressed(control) end

---@param control Control
---@return boolean
function input.released(control) end

---@param control Control
---@param even_if_taken? boolean
---@return boolean
function input.held(control, even_if_taken) end

---Hides a press from all that asks later, until it has been released. "Wheel" takes this frame's wheel.
---@param control Control
function input.take(control) end

---@return number notches away from the player
function input.wheel() end

---@return boolean shift, boolean ctrl, boolean alt
function input.modifiers() end

---This frame's text and presses, in order, with the repeats of a held key.
---@param even_if_taken? boolean
---@return {text: string?, control: Control?}[]
function input.typed(even_if_taken) end

---Call it in every frame of typing: keys then do no actions, and reach no other screen.
function input.take_keyboard() end

---It can be read only in the frame in which the player presses Ctrl+V.
---@param text? string to put there
---@return string
function input.clipboard(text) end

---@class Action
---@field name string
---@field label string
---@field group string
---@field context string
---@field keys Control[]
---@field changed boolean

---The actions of keys.json.
keys = {}

---@param action string
---@return boolean pressed, integer clicks
function keys.pressed(action) end

---@param action string
---@return boolean
function keys.released(action) end

---@param action string
---@return boolean
function keys.held(action) end

---Takes the press, as input.take does, if there was one.
---@param action string
---@return boolean pressed, integer clicks
function keys.take(action) end

---@param action string
---@return Control ... its keys; nothing if it has none
function keys.of(action) end

---@param control Control
---@param context? string "match" by default
---@return string? action
function keys.owner(control, context) end

---@return Action[]
function keys.list() end

---Any other action of the same context loses those keys.
---@param action string
---@param controls Control[]
---@return string ... the actions that lost one
function keys.bind(action, controls) end

function keys.reset() end

---What a screen's script returns. Each opening gets its own `self`, which inherits from it.
---@class Screen
---@field open? fun(self: table, arguments: any)
---@field frame fun(self: table, elapsed: number)
---@field close? fun(self: table)
---@field opaque? boolean the screens beneath it do not run
---@field passive? boolean the screens beneath it still get input, but for what it covers
---@field least_size? number[] width and height; it is drawn smaller if it would not fit

screens = {}

---Changes to the stack take effect when the frame ends.
---@param name string as for `require`
---@param arguments? any
function screens.push(name, arguments) end

---Closes the running screen, and any over it. Called again, it closes the one beneath.
function screens.pop() end

---@param name string
---@param arguments? any
function screens.replace(name, arguments) end

---@param name string
---@return boolean
function screens.is_open(name) end

---Whether the running screen gets input, and its place in the stack.
---@return boolean active, integer depth
function screens.is_active() end

---Whether the game or the engine has such a script.
---@param name string
---@return boolean
function screens.exists(name) end

---Calls the function when the running screen has drawn the rest, as for a tooltip.
---@param action fun()
function screens.later(action) end

---@return number seconds, number elapsed, integer frame
function screens.time() end

---Runs a line of Lua, as the console does.
---@param source string
---@return boolean succeeded, any ... its results, or the error
function screens.evaluate(source) end

---What has been logged, after the first `skipped` messages.
---@param skipped? integer
---@return {text: string, warning: boolean}[] messages, integer count
function screens.messages(skipped) end

---Plain data that is kept between matches and runs, for each game.
profile = {}

---@param key string
---@param default? any
---@return any
function profile.get(key, default) end

---@param key string
---@param value any nil removes it
function profile.set(key, value) end

---The text as the game's interface/strings.json has it, or else as it is; with {1}, {2} and so on filled in.
---@param text string
---@param ... any
---@return string
function tr(text, ...) end

---The player's settings, under the keys of the settings file.
settings = {}

---@param key string
---@return any
function settings.get(key) end

---They take effect at once, but for `quality`, which waits for the next match.
---@param changes table<string, any>
function settings.set(changes) end

---A broken settings file is not replaced.
---@return boolean saved, string? error
function settings.save() end

---@class Seat
---@field player integer
---@field kind "human"|"bot"|"closed"
---@field level? string a bot's
---@field team? integer
---@field name? string

---@class Setup
---@field map? string
---@field seed? integer
---@field seats Seat[]

---@class MapDetails
---@field error? string why it cannot be read; there is then nothing else
---@field setup Setup its usual one
---@field seats {player: integer, colour: Colour, start: number[]?}[] starts are in fractions of the map
---@field image? Image
---@field size? number[] in metres

---@class AppStatus
---@field seconds number
---@field paused boolean
---@field speed number
---@field player integer 0 for a watcher
---@field shared boolean other people are in the match
---@field replay boolean
---@field can_restart boolean
---@field outcome? "victory"|"defeat"|"over"
---@field halted? string why the match can go no further

---@class PlayerResults
---@field number integer
---@field name string
---@field team integer
---@field colour Colour
---@field defeated boolean
---@field seat boolean
---@field figures table<string, number[]> units, buildings, gathered, trained, kills and losses, at each time

---The game's window. It is nil in the editor, which shows only the HUD.
app = {}

---@return {name: string, has_menu: boolean}
function app.game() end

---@return {name: string, title: string, description: string, seats: integer, default: boolean}[]
function app.maps() end

---@param name string
---@return MapDetails
function app.map(name) end

---@return string[] levels, string? usual
function app.bot_levels() end

---@param setup? Setup by default, the usual map with its usual seats
function app.start(setup) end

---@return AppStatus? nil outside a match
function app.status() end

---@param paused boolean
function app.set_paused(paused) end

---@param speed number from 0.125 to 16
function app.set_speed(speed) end

---Nil until the match is over for the player's team, unless they only watch.
---@return {winner: integer?, times: number[], players: PlayerResults[]}?
function app.results() end

function app.restart() end

function app.leave() end

function app.quit() end
