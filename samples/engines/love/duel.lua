-- A duel in a corridor, between a hero and the arena's boss. The other samples play the same game.
local mazekit = require("mazekit")

---@class Duel
---@field distance number
---@field hero_health number
---@field boss_health number
---@field ticks integer
---@field boss mazekit.Agent
local Duel = { SECONDS_A_TICK = 0.1, HEALTH = 12 }
Duel.__index = Duel

---@param duel Duel
local function approach(duel)
  if duel.distance > 1 then duel.distance = duel.distance - 1 end
end

---The brain says when the boss does what, and this says what that does to the game.
---@param bytes string
---@return mazekit.Brain
function Duel.load_boss(bytes)
  local brain = mazekit.load(bytes)
  brain:state("Chase", { update = approach })
  brain:state("Charge", { update = approach })
  brain:state("Attack", {
    update = function(duel, boss)
      if boss:random() < 0.5 then duel.hero_health = duel.hero_health - 1 end
    end,
  })
  brain:leaf("Strike", function(duel, _, item)
    duel.hero_health = duel.hero_health - item.properties.Damage
    return "success"
  end)
  return brain
end

---@param brain mazekit.Brain
---@param seed integer
---@return Duel
function Duel.new(brain, seed)
  local duel = setmetatable({ distance = 10, hero_health = Duel.HEALTH, boss_health = Duel.HEALTH, ticks = 0 }, Duel)
  duel.boss = brain:agent(duel, seed)
  duel.boss:record(30)
  return duel
end

---@return boolean
function Duel:is_over()
  return self.hero_health <= 0 or self.boss_health <= 0
end

function Duel:tick()
  self.ticks = self.ticks + 1
  -- The hero walks up and swings. Some blows land, and a few are heavy enough to knock the boss back.
  local luck = self.boss:random()
  if self.distance > 1 then
    self.distance = self.distance - 1
  elseif luck < 0.4 then
    local force = luck < 0.1 and 2 or 1
    self.boss_health = self.boss_health - force
    self.distance = force
    self.boss:send("hit", force)
  end
  self.boss:set("distance", self.distance)
  self.boss:set("health", self.boss_health)
  if self.boss_health > 0 then self.boss:tick(self.ticks * Duel.SECONDS_A_TICK) end
end

---@return string
function Duel:outcome()
  local states = self.boss:states()
  return ("The hero %s after %d ticks, with %d health. The boss was in %s."):format(
    self.hero_health > 0 and "won" or "lost", self.ticks, math.max(self.hero_health, 0), states[#states])
end

return Duel
