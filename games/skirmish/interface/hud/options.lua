-- Tells a newcomer what to do, in the first minute of a match.
local HINTS = {
    {seconds = 0, text = "Destroy every enemy keep, and defend your own."},
    {seconds = 8, text = "Select your peasants, and right-click a gold mine or a tree.", if_idle = true},
    {seconds = 30, text = "Press {1} to build. Houses give room, and a barracks trains soldiers.", if_unbuilt = true},
}

local told = 0

local function is_needed(hint, player)
    local buildings = #match.find({owner = player, has = "obstacle"})
    return buildings > 0 and (not hint.if_unbuilt or buildings == 1)
        and (not hint.if_idle or #match.idle_workers() == #match.find({owner = player, has = "gatherer"}))
end

return {
    frame = function(hud)
        local hint, status = HINTS[told + 1], hud.status
        if hint and status.tick > 0 and status.seconds >= hint.seconds then
            told = told + 1
            if status.can_order and status.seconds < hint.seconds + 5 and is_needed(hint, status.player) then
                require("hud.alerts").say(tr(hint.text, keys.of("build") or ""))
            end
        end
    end,
}
