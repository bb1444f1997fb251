-- The widget library. Widgets are drawn afresh in every frame, and return what the player did to them.
local ui = {}

for _, part in ipairs({"box", "panels", "buttons", "lists", "field", "graph", "preview"}) do
    for name, widget in pairs(require("ui." .. part)) do
        ui[name] = widget
    end
end

return ui
