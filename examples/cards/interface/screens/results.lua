-- Muster's end screen, with the scores.
local screen = require "default.screens.results"

function screen.remark(player)
    return tr("{1} pips", match.player(0).components.baize.scores[player])
end

return screen
