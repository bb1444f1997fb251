-- A game's own interface/hud/options.lua takes the place of this one. docs/hud.md lists the keys.
return {}
