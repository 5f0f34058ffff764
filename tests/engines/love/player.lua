-- Usage: love player SCRIPT   As player.c, through mazekit.lua.
local ffi = require("ffi")
local mazekit = require("mazekit")

local STATUSES = { [0] = "success", "failure", success = 0, failure = 1, running = 2 }
local lines, brain, agent = {}, nil, nil

local function say(line) lines[#lines + 1] = line end
local function to_hex(bytes) return love.data.encode("string", "hex", bytes) end
local function from_hex(hex) return hex == "" and "" or love.data.decode("string", "hex", hex) end
local function draw(count) return math.floor(agent:random() * count) end

local function write_value(value)
  if value == nil then return "0" end
  if type(value) == "string" then return "3" .. to_hex(value) end
  if type(value) == "boolean" then return "1" .. to_hex(love.data.pack("string", "<d", value and 1 or 0)) end
  return "2" .. to_hex(love.data.pack("string", "<d", value))
end

local function read_value(word)
  local kind, bytes = word:sub(1, 1), from_hex(word:sub(2))
  if kind == "0" then return nil end
  if kind == "3" then return bytes end
  local number = love.data.unpack("<d", bytes)
  if kind == "1" then return number ~= 0 end
  return number
end

local function printing(word, act, name)
  return function(_, _, item)
    say(word .. " " .. (name or item.label))
    return act and act()
  end
end

local function bind(items, method, code)
  local bound = {}
  for _, item in ipairs(items) do
    if not bound[item.type] then brain[method](brain, item.type, code) end
    bound[item.type] = true
    for _, name in ipairs(item.property_names) do say(name .. " = " .. write_value(item.properties[name])) end
  end
end

local commands = {}

function commands.load(path, digits)
  local file = assert(io.open(path, "rb"))
  brain = mazekit.load(file:read("*a"))
  file:close()
  bind(brain.leaves, "leaf", {
    start = printing("start"),
    tick = printing("tick", function() return draw(2) == 0 and "running" or STATUSES[draw(2)] end),
    stop = printing("stop"),
  })
  bind(brain.conditions, "condition", printing("tick", function() return draw(4) > 0 end))
  bind(brain.services, "service", printing("tick", function() agent:set("n", draw(4)) end))
  for _, name in ipairs(brain.states) do
    local update = printing("tick", function() return draw(30) == 0 and agent:send("hit") end, name)
    brain:state(name, { enter = printing("start", nil, name), update = update, exit = printing("stop", nil, name) })
  end
  local seed = ffi.new("uint64_t")
  for digit in digits:gmatch("%d") do seed = seed * 10 + tonumber(digit) end
  agent = brain:agent(nil, seed)
end

function commands.set(name, value) agent:set(name, read_value(value)) end
function commands.send(name, value) agent:send(name, read_value(value)) end
function commands.get(name) say(name .. " = " .. write_value(agent:get(name))) end
function commands.halt(now) agent:halt(read_value(now)) end
function commands.save() say("saved " .. to_hex(agent:save())) end
function commands.restore(hex) say("restored " .. (agent:restore(from_hex(hex)) == "exact" and 0 or 1)) end
function commands.record(seconds, bytes) agent:record(tonumber(seconds), tonumber(bytes)) end
function commands.recording() say("recorded " .. to_hex(agent:recording())) end
commands["#"] = function(word) say("# " .. word) end

function commands.tick(now)
  local status = STATUSES[agent:tick(read_value(now)) or ""] or 3
  say(table.concat({ "status", status, unpack(agent:states()) }, " "))
end

function love.load(arguments)
  for line in io.lines(arguments[1]) do
    local words = {}
    for word in line:gmatch("%S+") do words[#words + 1] = word end
    commands[words[1]](unpack(words, 2))
  end
  print(table.concat(lines, "\n"))
  love.event.quit()
end
