-- The player's settings. Each takes effect as it is changed, and they are saved when the screen closes.
local bindings = require "screens.bindings"
local theme = require "theme"
local ui = require "ui"

local screen = {least_size = {800, 640}}

local SIZES = {{1280, 720}, {1366, 768}, {1600, 900}, {1920, 1080}, {2560, 1440}, {3840, 2160}}
local QUALITIES = {"auto", "low", "medium", "high"}
local BUSES = {{"master", "Everything"}, {"music", "Music"}, {"effects", "Effects"}, {"interface", "Interface"}}

-- Cuts off a row, labels it, and returns the place for its widget.
local function row(box, label, note)
    local strip = box:top(36, 14)
    local left = strip:left(330, 10)
    if note then
        ui.label(left:bottom(15), tr(note), {size = theme.size - 4, colour = theme.dim})
    end
    ui.label(left, tr(label))
    return strip
end

local function switch(box, key, label, note)
    local value, changed = ui.checkbox(row(box, label, note), settings.get(key) and tr("On") or tr("Off"),
        settings.get(key))
    if changed then
        settings.set {[key] = value}
    end
end

local function percent_slider(box, value, low, high)
    ui.label(box:right(56, 6), math.floor(value * 100 + 0.5) .. "%", {align = "right"})
    return ui.slider(box, value, low, high, {step = 0.05})
end

local function window_size(box)
    local width, height = settings.get("width"), settings.get("height")
    local labels, index = {}, nil
    for i, size in ipairs(SIZES) do
        labels[i] = size[1] .. " × " .. size[2]
        index = size[1] == width and size[2] == height and i or index
    end
    labels[#labels + 1] = not index and width .. " × " .. height or nil
    local chosen, changed = ui.dropdown(box, labels, index or #labels, {disabled = settings.get("fullscreen")})
    if changed and SIZES[chosen] then
        settings.set {width = SIZES[chosen][1], height = SIZES[chosen][2]}
    end
end

function screen:display(box)
    switch(box, "fullscreen", "Full screen")
    window_size(row(box, "Window size"))
    switch(box, "vsync", "Vertical sync", "Stops the picture from tearing.")

    local index = 1
    for i, quality in ipairs(QUALITIES) do
        index = quality == settings.get("quality") and i or index
    end
    local chosen, changed = ui.dropdown(row(box, "Graphics quality", "Takes effect when a match starts."),
        {tr("Automatic"), tr("Low"), tr("Medium"), tr("High")}, index)
    if changed then
        settings.set {quality = QUALITIES[chosen]}
    end

    -- It is set on release, or the slider would move from under the pointer.
    local before = self.scale or settings.get("interface_scale")
    local scale, _, dragging = percent_slider(row(box, "Interface size"), before, 0.5, 1.5)
    self.scale = dragging and scale or nil
    if not dragging and scale ~= settings.get("interface_scale") then
        settings.set {interface_scale = scale}
    end
end

function screen:sound(box)
    local volumes = settings.get("volumes")
    for _, bus in ipairs(BUSES) do
        local volume, changed = percent_slider(row(box, bus[2]), volumes[bus[1]], 0, 1)
        if changed then
            settings.set {volumes = {[bus[1]] = volume}}
        end
    end
end

function screen:mouse(box)
    switch(box, "edge_pan", "Pan at the edges of the screen")
    switch(box, "confine_cursor", "Keep the pointer in the window")
    switch(box, "exact_picking", "Exact clicks", "Otherwise a click near a model selects it.")
end

function screen:open()
    self.tab = 1
end

function screen:close()
    local saved, fault = settings.save()
    if not saved then
        ui.dialog {title = tr("Not saved"), text = tr("These settings last only until you quit.\n{1}", fault)}
    end
end

function screen:frame()
    local box = ui.window(tr("Settings"), 760, 600)
    local footer = box:bottom(42, 16)
    self.tab = ui.tabs(box:top(40, 22), {tr("Display"), tr("Sound"), tr("Mouse"), tr("Keys")}, self.tab)
    local done = ui.button(footer:right(170, 12), tr("Done"), {primary = true})
    if self.tab == 4 then
        bindings.show(box, footer)
    else
        ({self.display, self.sound, self.mouse})[self.tab](self, box:inset(16, 0))
    end
    if done or ui.back() then
        screens.pop()
    end
end

return screen
