-- Skirmish's bot. Every level plays by the same rules as a person, and sees no more; levels.lua says how they differ.

local army = require("bot.army")
local building = require("bot.building")
local census = require("bot.census")
local foes = require("bot.foes")
local level = require("bot.levels")
local scouting = require("bot.scouting")
local training = require("bot.training")
local workers = require("bot.workers")

-- A side with no keep is a scenario's, whose script leads it.
---@param seconds number
---@param routine fun(own: Census)
local function every(seconds, routine)
    bot.every(seconds, function()
        if bot.find({side = "own", type = "keep"})[1] then
            routine(census.take())
        end
    end)
end

bot.every(1, foes.watch)
every(2, scouting.run)
every(level.pace, army.command)

-- What comes first has the first claim on the stock.
every(level.pace, function(own)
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
