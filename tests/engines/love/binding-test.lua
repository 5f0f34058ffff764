-- Usage: love binding-test GUARD_BRAIN CHANGED_BRAIN   What is particular to mazekit.lua, with the brains of guard.js.
local mazekit = require("mazekit")

local guard, changed
local tests = {}

local function assert_raises(words, act)
  local succeeded, message = pcall(act)
  assert(not succeeded and tostring(message):find(words, 1, true), "expected an error with: " .. words .. ", not: " .. tostring(message))
  return message
end

local function bound(move, bytes)
  local brain = mazekit.load(bytes or guard)
  return brain:leaf("Move", move or function() return "running" end):condition("Awake", function() return true end):service("Listen", function() end)
end

function tests.mistakes_are_named_at_the_games_own_line()
  local mistakes = {
    { "damaged", function() mazekit.load(guard:sub(1, -2)) end },
    { '"Move" has no code', function() mazekit.load(guard):agent() end },
    { 'no leaf "Mvoe"', function() mazekit.load(guard):leaf("Mvoe", print) end },
    { "start, tick, stop", function() mazekit.load(guard):leaf("Move", { tick = print, halt = print }) end },
    { "enter, update, exit", function() mazekit.load(guard):state("Alarm", print) end },
    { 'no name "nose"', function() bound():agent():set("nose", 1) end },
    { '"noise" is not an event', function() bound():agent():send("noise") end },
    { "not a table", function() bound():agent():set("noise", {}) end },
    { "from 0 to 1e12, not -1", function() bound():agent():tick(-1) end },
    { "not a saved agent", function() bound():agent():restore("nothing of the kind, though long enough") end },
    { "not recording", function() bound():agent():recording() end },
    { '"Fury"', function() bound():set_parameter("Fury", 1) end },
    { '"Fury"', function() bound():agent():set_parameter("Fury", 1) end },
    { 'no property "Sped"', function() print(bound().leaves[1].properties.Sped) end },
  }
  for _, mistake in ipairs(mistakes) do
    local message = assert_raises(unpack(mistake))
    assert(message:find("^main.lua:"), message)
  end
end

function tests.a_leaf_gets_its_host_and_its_own_item()
  local seen = {}
  local agent = bound(function(host, _, item)
    host[#host + 1] = ("%s %s %s %s"):format(item.label, item.properties.Speed, item.properties.Gait, tostring(item.properties.Loud))
    return "failure"
  end):agent(seen)
  assert(agent:tick(0) == "failure")
  assert(table.concat(seen, "; ") == "Stroll 1 lämp false; Run 5 lämp false", table.concat(seen, "; "))
end

function tests.values_come_back_as_they_went_in()
  local agent = bound():agent()
  for _, value in ipairs({ 1.5, true, false, "", "lämp" }) do
    agent:set("noise", value)
    assert(agent:get("noise") == value)
  end
  agent:set("noise", 0 / 0)
  assert(agent:get("noise") == nil)
end

function tests.an_error_fails_its_leaf_and_comes_out_after_the_tick()
  local labels, own = {}, {}
  local agent = bound(function(_, _, item)
    labels[#labels + 1] = item.label
    if #labels == 1 then error(own) end
    return #labels > 2 and "success" or "done"
  end):agent()
  assert(select(2, pcall(agent.tick, agent, 0)) == own)
  assert(table.concat(labels, " ") == "Stroll Run")
  assert(agent:tick(1) == "success")
  assert_raises("must return", function() bound(function() end):agent():tick(0) end)
  assert_raises("during its own tick", function() bound(function(_, itself) itself:tick(1) end):agent():tick(0) end)
end

function tests.a_leaf_can_tick_another_agent()
  local inner = bound(function(host) return host end):agent("failure")
  local hosts = {}
  local outer = bound(function(host)
    hosts[#hosts + 1] = host
    return inner:tick(0)
  end):agent("outer")
  assert(outer:tick(0) == "failure" and table.concat(hosts, " ") == "outer outer")
end

function tests.an_agent_goes_on_in_a_changed_brain()
  local agent = bound():agent()
  agent:send("hit")
  agent:tick(0)
  local other = bound(nil, changed):agent()
  local how, dropped = other:restore(agent:save())
  assert(how == "brain-changed" and other:states()[1] == "Alarm")
  assert(#dropped == 1 and dropped[1]:find("is_Stroll"))
  assert(bound():agent():restore(agent:save()) == "exact")
end

function tests.parameters_are_set_for_a_brain_and_for_an_agent()
  local brain = bound(function(host, _, item)
    host.speed = item.properties.Speed
    return "running"
  end)
  brain:set_parameter("Pace", 3)
  local plain, deaf = brain:agent({}), brain:agent({})
  deaf:set_parameter("Heeds", "thunder")
  for _, agent in ipairs({ plain, deaf }) do
    agent:set("noise", "loud")
    agent:tick(0)
  end
  assert(plain:states()[1] == "Alarm" and deaf:states()[1] == "Patrol" and deaf.host.speed == 3)
  assert_raises('"Pace"', function() deaf:set_parameter("Pace", 2) end)
end

function tests.hot_loops_and_many_brains_are_safe()
  local agent = bound(function(host)
    host.ticks = host.ticks + 1
    return "running"
  end):agent({ ticks = 0 })
  for tick = 1, 100000 do
    agent:set("noise", tick)
    agent:tick(tick)
    if tick % 50 == 0 then bound():agent():tick(0) end
  end
  collectgarbage()
  assert(agent:tick(100001) == "running" and agent.host.ticks == 100001)
end

function love.load(paths)
  guard, changed = io.open(paths[1], "rb"):read("*a"), io.open(paths[2], "rb"):read("*a")
  for _, test in pairs(tests) do test() end
  print("passed")
  love.event.quit()
end
