-- The look of every widget. A game changes it in its own interface/theme.lua:
--
--     local theme = require "default.theme"
--     theme.accent = "#58c8ff"
--     return theme

---@class Theme
local sounds = require "sounds"

local theme = {
    text = "#ece6d6",
    dim = "#a3abb8",
    faint = "#6b7484",
    accent = "#e6b855",
    on_accent = "#241a08",
    good = "#7fd07a",
    bad = "#f0705c",

    panel = "#222b3af4",
    panel_low = "#151b26f4",
    edge = "#4b5770",
    well = "#0c1119c8", -- of what is sunk into a panel: lists, fields and tracks
    button = "#3a475e",
    shade = "#05080e99", -- over what lies behind a window

    radius = 5,
    size = 16, -- of text
    font = "regular",
    bold_font = "bold",
    title_font = "title",

    -- Paints that take the place of the drawn look, such as {image = "frame.png", slice = 16}.
    panel_paint = nil, ---@type Paint?
    button_paint = nil, ---@type Paint?

    backdrop = nil, ---@type Image? fills the screen behind the menus
    logo = nil, ---@type Image? takes the place of the game's name

    on_click = function() sounds.play("click") end, ---@type fun()? called at each click on a widget
}

return theme
