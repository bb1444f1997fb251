-- For the parts of the default HUD that this game's borrows.
local FIELD = {left = 46, right = 82, top = 40, bottom = 56} -- the map's region of that name

return {
    field = FIELD,
    camera = {least_distance = 14, most_distance = 70, least_inclination = 30},
    view = {x = 64, z = 50, distance = 46, inclination = 52},
    alerts = {built = false, upgraded = false},
    keep_placing = true,

    -- What the rules' hook would say. The field is plain to see, and the HUD asks about the way by the order "survey".
    refuse_plot = function(_, plot)
        if plot.x < FIELD.left or plot.x > FIELD.right or plot.z < FIELD.top or plot.z > FIELD.bottom then
            return "Build on the field"
        end
        local survey = match.player().components.survey
        if survey and survey.closes and survey.x == plot.x and survey.z == plot.z then
            return "That would close the way"
        end
    end,
}
