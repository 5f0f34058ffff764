-- Usage: love . BRAIN SEED [--no-window]
-- It writes boss.recording in the working folder as it goes, for `mazekit-fsm why`. Space starts the next duel.
local Duel = require("duel")

local SLOW_MOTION = 3  -- so that a person can follow it
local TICKS_A_RECORDING = 2

---@type mazekit.Brain, Duel, integer, number
local brain, duel, seed, waited

local function write_recording()
  local file = assert(io.open("boss.recording", "wb"))
  file:write(duel.boss:recording())
  file:close()
end

---@param words string[]
function love.load(words)
  local file = assert(io.open(assert(words[1], "usage: love . BRAIN SEED [--no-window]"), "rb"))
  brain = Duel.load_boss(file:read("*a"))
  file:close()
  seed, waited = tonumber(words[2]) or 1, 0
  duel = Duel.new(brain, seed)
  if love.window then
    love.window.setMode(640, 240)
    love.window.setTitle("Duel")
    return
  end
  while not duel:is_over() do duel:tick() end
  write_recording()
  print(duel:outcome())
  love.event.quit()
end

---@param seconds number
function love.update(seconds)
  waited = waited + seconds
  if duel:is_over() or waited < SLOW_MOTION * Duel.SECONDS_A_TICK then return end
  waited = 0
  duel:tick()
  if duel.ticks % TICKS_A_RECORDING == 0 or duel:is_over() then write_recording() end
end

---@param key string
function love.keypressed(key)
  if key ~= "space" then return end
  seed = seed + 1
  duel = Duel.new(brain, seed)
end

---@param x number
---@param size number
---@param health number
---@param colour number[]
local function draw_fighter(x, size, health, colour)
  love.graphics.setColor(colour)
  love.graphics.rectangle("fill", x - size / 2, 180 - size, size, size, 4)
  love.graphics.rectangle("line", x - 18, 166 - size, 36, 6)
  love.graphics.rectangle("fill", x - 18, 166 - size, 36 * math.max(health, 0) / Duel.HEALTH, 6)
end

function love.draw()
  love.graphics.clear(0.08, 0.09, 0.16)
  draw_fighter(310 - 25 * duel.distance, 28, duel.hero_health, { 0.4, 0.7, 1 })
  draw_fighter(330 + 25 * duel.distance, 48, duel.boss_health, { 1, 0.4, 0.35 })
  love.graphics.setColor(1, 1, 1)
  love.graphics.line(0, 181, 640, 181)
  love.graphics.printf(duel:is_over() and duel:outcome() or table.concat(duel.boss:states(), " > "), 0, 40, 640, "center")
  love.graphics.printf(("Duel %d. Space starts the next."):format(seed), 0, 205, 640, "center")
end

-- With no window, LÖVE's own handler would wait for ever.
if arg[#arg] == "--no-window" then
  ---@param message any
  function love.errorhandler(message)
    io.stderr:write(tostring(message), "\n")
    os.exit(1)
  end
end
