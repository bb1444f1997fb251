-- Hosting or joining. The profile remembers the name and the addresses, which is all that rejoining takes.
local chat = require "network.chat"
local theme = require "theme"
local ui = require "ui"

local screen = {least_size = {860, 560}}

local ROW, GAP, LABEL = 36, 10, 96

local function remembered(key)
    local value = profile.get("muster." .. key)
    return type(value) == "string" and value or ""
end

function screen:open()
    self.name, self.listen, self.address = remembered("name"), remembered("listen"), remembered("address")
    self.host_password, self.join_password, self.spectate = "", "", false
end

local function field(box, label, text, options)
    local row = box:top(ROW, GAP)
    ui.label(row:left(LABEL), label)
    return ui.text_field(row, text, options)
end

local function remark(box, text)
    ui.label(box, text, {wrap = true, size = theme.size - 3, colour = theme.dim})
end

function screen:enter(title, succeeded, error)
    profile.set("muster.name", self.name)
    profile.set("muster.listen", self.listen)
    profile.set("muster.address", self.address)
    if succeeded then
        screens.push("screens.lobby")
    else
        ui.dialog {title = title, text = chat.sentence(error)}
    end
end

function screen:host_column(box)
    ui.heading(box:top(24, GAP), tr("Host a match"))
    self.listen = field(box, tr("Listen on"), self.listen, {placeholder = tr("Every address, port 24790")})
    self.host_password = field(box, tr("Password"), self.host_password, {placeholder = tr("None"), secret = true})
    if ui.button(box:bottom(42, GAP), tr("Host"), {primary = true, size = 18}) then
        self:enter(tr("Cannot host"),
            network.host {address = self.listen, name = self.name, password = self.host_password})
    end
    remark(box, tr("Others join by this machine's address. Over the internet, the UDP port must be forwarded."))
end

function screen:join_column(box)
    local entered, password_entered
    ui.heading(box:top(24, GAP), tr("Join a match"))
    self.address, entered = field(box, tr("Address"), self.address, {placeholder = tr("Such as 192.168.1.5:24790")})
    self.join_password, password_entered =
        field(box, tr("Password"), self.join_password, {placeholder = tr("None"), secret = true})
    self.spectate = ui.checkbox(box:top(26, GAP), tr("Only watch"), self.spectate)
    local has_address = self.address:find("%S") ~= nil
    local clicked = ui.button(box:bottom(42, GAP), tr("Join"), {primary = true, size = 18, disabled = not has_address})
    if has_address and (clicked or entered or password_entered) then
        self:enter(tr("Cannot join"),
            network.join {address = self.address, name = self.name, password = self.join_password,
                spectate = self.spectate})
    end
    remark(box, tr("To go back into a match, join it under the same name."))
end

function screen:frame()
    if screens.is_open("screens.lobby") then
        return
    end
    local box = ui.window(tr("Multiplayer"), 820, 490)
    local footer = box:bottom(42, 24)
    local top = box:top(ROW, 22):columns(2, 40)
    self.name = field(top, tr("Your name"), self.name,
        {placeholder = tr("Player"), limit = 24, focus = self.name == ""})
    local left, right = box:columns(2, 40)
    self:host_column(left)
    self:join_column(right)
    if ui.button(footer:left(150), tr("Back")) or ui.back() then
        screens.pop()
    end
end

return screen
