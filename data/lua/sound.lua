---@meta
-- Sound, for interface scripts. docs/sound.md is the manual.

---A sound that is playing. The handle of one that has ended, or never began, is harmless.
---@alias Voice integer

---@class SoundControls
---@field volume? number from 0 to 1, times the sound's own
---@field x? number with `z`, a place in the world
---@field y? number on the ground if it is left out
---@field z? number
---@field entity? integer follows this entity
---@field effects? string[] such as `"echo:delay=0.3"`, after the sound's own

---@class SoundOptions: SoundControls
---@field pitch? number from 0.25 to 4, times the sound's own
---@field range? number metres at which it has faded to nothing
---@field loop? boolean

sound = {}

---Plays an entry of the catalog, or a file in the game's folder. With no place, it is heard alike from everywhere.
---@param name string
---@param options? SoundOptions
---@return Voice
function sound.play(name, options) end

---Changes a voice smoothly. A new list of `effects` replaces the one given before.
---@param voice Voice
---@param controls SoundControls
function sound.set(voice, controls) end

---@param voice Voice
---@param fade? number seconds
function sound.stop(voice, fade) end

---@param voice Voice
---@return "loading"|"playing"|"virtual"|"stopping"|"ended"
function sound.state(voice) end

---Cross-fades to a piece of music, or with no name to silence.
---@param name? string
function sound.music(name) end

---Whether the catalog has an entry of that name.
---@param name string
---@return boolean
function sound.exists(name) end
