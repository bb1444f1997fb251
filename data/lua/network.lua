---@meta
-- What interface scripts see of a network match, for the Lua language server. docs/multiplayer.md is the manual.

---@class Member
---@field id integer
---@field name string
---@field state "lobby"|"loading"|"catching_up"|"playing"|"slow"|"finished"|"gone"
---@field seat? integer nil for a spectator
---@field is_host boolean
---@field is_me boolean
---@field ready boolean
---@field replaced boolean a bot plays for them
---@field ping integer milliseconds, there and back

---@class NetworkSeat
---@field player integer
---@field kind "human"|"bot"|"closed" a person's is open while it has no member
---@field team integer
---@field level string a bot's; empty for the usual one
---@field member? Member

---@class NetworkStatus
---@field phase "connecting"|"lobby"|"loading"|"playing"|"reconnecting"|"ended"|"failed"
---@field error? string why it failed
---@field is_host boolean
---@field address string empty for a host that listens on all of its addresses
---@field port integer
---@field map string
---@field map_is_outside boolean it is not one of the game's
---@field seats NetworkSeat[]
---@field members Member[]
---@field me? Member
---@field refusal? string why the match cannot start yet
---@field input_delay number seconds
---@field behind number seconds of the match that this guest has yet to catch up on
---@field stalled number seconds since the match last moved

---@class Notice
---@field kind "news"|"chat"|"team_chat"|"desync"
---@field from string the speaker's name, or empty
---@field text string

network = {}

---Opens a lobby. The match begins by itself, on every peer, when the host starts it.
---@param options {address: string?, name: string?, password: string?, map: string?}
---@return boolean succeeded, string? error
function network.host(options) end

---Returns at once; the status tells how it goes.
---@param options {address: string, name: string?, password: string?, spectate: boolean?}
---@return boolean succeeded, string? error
function network.join(options) end

---Leaves a lobby. A match is left like any other.
function network.leave() end

---@return NetworkStatus? status nil without a lobby or a network match
function network.status() end

---Chat and news, after the first `skipped`. A request that cannot be met is answered here.
---@param skipped? integer
---@return Notice[] notices, integer count
function network.notices(skipped) end

---@param text string
---@param to_team? boolean
function network.say(text, to_team) end

---@param seat? integer nil to watch
function network.sit(seat) end

---A guest may set only its own seat's.
---@param seat integer
---@param team integer
function network.set_team(seat, team) end

---@param ready boolean
function network.set_ready(ready) end

---This and the rest are the host's alone.
---@param seat integer
---@param kind "human"|"bot"|"closed"
---@param level? string
function network.set_seat(seat, kind, level) end

---@param map string one of the game's
function network.set_map(map) end

function network.start() end

---Puts a member out for good.
---@param id integer
function network.remove(id) end

---Has a bot play for a member who has gone.
---@param id integer
function network.replace(id) end
