local theme = require("default.theme")

theme.accent = "#9fe3ff"
theme.on_accent = "#0b2230"
theme.panel = "#1d3a34f2"
theme.panel_low = "#10231ff2"
theme.edge = "#5c9484"
theme.button = "#2f5c52"
theme.radius = 12

return theme
