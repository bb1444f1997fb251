-- How each level plays. Times are in seconds, and armies are measured by the room that they take in houses.

---@class Step
---@field [1] string a building or research
---@field [2] integer how many to have
---@field peasants? integer not until there are this many
---@field time? number nor before this

---@class Level
---@field pace number between one look at its affairs and the next
---@field peasants integer
---@field first_attack number
---@field first_wave integer the army that it first attacks with
---@field wave_growth integer how much larger each later one is
---@field army_per_minute number its army may grow no faster
---@field catapults integer
---@field countering number from 0, which ignores what the enemy fields, to 1
---@field most_works integer how many barracks and stables spare stock may buy
---@field is_wary boolean it pulls back from a fight that it would lose, and mends its buildings
---@field raids boolean it sends knights after peasants
---@field plan Step[]

---@type table<string, Level>
local levels = {
    easy = {
        pace = 3, peasants = 12, first_attack = 600, first_wave = 6, wave_growth = 4, army_per_minute = 1.2,
        catapults = 2, countering = 0, most_works = 1, is_wary = false, raids = false,
        plan = {
            {"barracks", 1, time = 150},
            {"sharp_tools", 1, time = 600},
            {"stable", 1, time = 780},
            {"forge", 1, time = 960},
            {"workshop", 1, time = 1080},
            {"barracks", 2, time = 1260},
            {"steel_blades", 1, time = 1500},
            {"longbows", 1, time = 1800},
            {"chain_mail", 1, time = 1800},
        },
    },
    normal = {
        pace = 2, peasants = 24, first_attack = 420, first_wave = 16, wave_growth = 12, army_per_minute = 3.3,
        catapults = 3, countering = 0.5, most_works = 4, is_wary = true, raids = false,
        plan = {
            {"barracks", 1, peasants = 11},
            {"sharp_tools", 1, peasants = 16},
            {"barracks", 2, peasants = 20},
            {"stable", 1, peasants = 22},
            {"forge", 1, time = 420},
            {"tower", 1, time = 450},
            {"workshop", 1, time = 510},
            {"steel_blades", 1, time = 600},
            {"longbows", 1, time = 690},
            {"handcarts", 1, time = 750},
            {"chain_mail", 1, time = 870},
        },
    },
    hard = {
        pace = 1, peasants = 42, first_attack = 330, first_wave = 26, wave_growth = 18, army_per_minute = 100,
        catapults = 4, countering = 1, most_works = 7, is_wary = true, raids = true,
        plan = {
            {"barracks", 1, peasants = 12},
            {"sharp_tools", 1, peasants = 14},
            {"barracks", 2, peasants = 18},
            {"stable", 1, peasants = 21},
            {"barracks", 3, peasants = 27},
            {"forge", 1, peasants = 29},
            {"chain_mail", 1, peasants = 32},
            {"workshop", 1, peasants = 34},
            {"handcarts", 1, peasants = 36},
            {"steel_blades", 1, time = 510},
            {"longbows", 1, time = 540},
            {"keep", 2, time = 630},
            {"tower", 2, time = 720},
            {"swift_horses", 1, time = 780},
            {"masonry", 1, time = 900},
        },
    },
}

return levels[bot.level]
