-- Skirmish's bot. Every level plays by the same rules as a person, and sees no more; levels.lua says how they differ.

local army = require("bot.army")
local building = require("bot.building")
local census = require("bot.census")
local foes = require("bot.foes")
local level = require("bot.levels")
local scouting = require("bot.scouting")
local training = require("bot.training")
local workers = require("bot.workers")

bot.every(1, foes.watch)

-- What comes first has the first claim on the stock.
bot.every(level.pace, function()
    local own = census.take()
    building.tend_sites(own)
    building.add_housing(own)
    training.peasants(own)
    building.add_stores(own)
    if foes.outmatch(own) then
        training.soldiers(own)
        building.follow_plan(own)
    else
        building.follow_plan(own)
        training.soldiers(own)
    end
    building.spend_surplus(own)
    workers.employ(own)
end)

bot.every(2, function()
    scouting.run(census.take())
end)

bot.every(level.pace, function()
    army.command(census.take())
end)
