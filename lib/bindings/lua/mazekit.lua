-- mazekit's runtime for LuaJIT, and so for LÖVE: it runs a brain that `mazekit-tree compile` made, through the native
-- library mazekit-runtime. It looks for that beside this file, and then where the system keeps libraries.
local ffi = require("ffi")

-- As in runtime.h, which describes each function.
ffi.cdef([[
typedef struct mazekit_brain mazekit_brain;
typedef struct mazekit_agent mazekit_agent;
typedef struct { char message[256]; } mazekit_error;
typedef struct { int type; double number; const char* text; } mazekit_value;
typedef int (*mazekit_callback)(void* host, int index, void* data);
typedef struct { mazekit_callback start, tick, stop; void* data; int is_pure; } mazekit_code;
mazekit_brain* mazekit_load(const void* bytes, size_t size, mazekit_error* error);
void mazekit_free_brain(mazekit_brain* brain);
const char* mazekit_name(const mazekit_brain* brain, int kind, int index);
const char* mazekit_label(const mazekit_brain* brain, int kind, int index);
const char* mazekit_property_name(const mazekit_brain* brain, int kind, int index, int number);
int mazekit_property(const mazekit_brain* brain, int kind, int index, const char* name, mazekit_value* value,
                     mazekit_error* error);
int mazekit_bind(mazekit_brain* brain, int kind, const char* name, const mazekit_code* code, mazekit_error* error);
const char* mazekit_runs_as(const mazekit_brain* brain, int kind, int index);
int mazekit_slot(const mazekit_brain* brain, const char* name, mazekit_error* error);
int mazekit_set_parameter(mazekit_brain* brain, const char* name, const mazekit_value* value, mazekit_error* error);
mazekit_agent* mazekit_new_agent(mazekit_brain* brain, uint64_t seed, void* host, mazekit_error* error);
void mazekit_free_agent(mazekit_agent* agent);
int mazekit_set(mazekit_agent* agent, int slot, const mazekit_value* value);
int mazekit_set_number(mazekit_agent* agent, int slot, double number);
int mazekit_get(const mazekit_agent* agent, int slot, mazekit_value* value);
int mazekit_send(mazekit_agent* agent, int slot, const mazekit_value* payload);
int mazekit_set_agent_parameter(mazekit_agent* agent, const char* name, const mazekit_value* value,
                                mazekit_error* error);
int64_t mazekit_time(double seconds);
int mazekit_tick(mazekit_agent* agent, int64_t now);
int mazekit_halt(mazekit_agent* agent, int64_t now);
int mazekit_state(const mazekit_agent* agent, int depth);
double mazekit_random(mazekit_agent* agent);
int mazekit_save(const mazekit_agent* agent, void* bytes, size_t capacity);
int mazekit_restore(mazekit_agent* agent, const void* bytes, size_t size, mazekit_error* error);
const char* mazekit_dropped(const mazekit_agent* agent, int index);
int mazekit_record(mazekit_agent* agent, double seconds, size_t most_bytes);
int mazekit_recording(const mazekit_agent* agent, void* bytes, size_t capacity);
]])

local FAILED = -1
local LEAF, CONDITION, SERVICE, STATE, INPUT, EVENT, PARAMETER = 0, 1, 2, 3, 4, 5, 6
local UNSET, BOOLEAN, NUMBER, TEXT = 0, 1, 2, 3
local VALUE_TYPES = { ["nil"] = UNSET, boolean = BOOLEAN, number = NUMBER, string = TEXT }
local STATUS_NAMES = { [0] = "success", "failure", "running" }
local STATUS_NUMBERS = { success = 0, failure = 1, running = 2 }

---@alias mazekit.Status "success"|"failure"|"running"
---@alias mazekit.Value number|boolean|string|nil
---@alias mazekit.Callback fun(host: any, agent: mazekit.Agent, item: mazekit.Item?): any

---A leaf, condition or service, as one place in a tree uses it.
---@class mazekit.Item
---@field type string
---@field label string its own, or else its type
---@field properties table<string, mazekit.Value> to read one that it lacks is an error
---@field property_names string[] in their order

-- ---- The native library ----

---@return ffi.namespace*
local function load_library()
  local name = ({ Windows = "mazekit-runtime.dll", OSX = "libmazekit-runtime.dylib" })[ffi.os] or "libmazekit-runtime.so"
  local folder = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or ""
  -- LÖVE's paths start from the game's folder, or from its archive, beside which the library then lies.
  local files = rawget(_G, "love") and love.filesystem
  local folders = files and { files.getSource() .. "/" .. folder, files.getSourceBaseDirectory() .. "/" } or { folder }
  for _, each in ipairs(folders) do
    local is_loaded, library = pcall(ffi.load, each .. name)
    if is_loaded then return library end
  end
  return ffi.load(name)
end

local native = load_library()
local native_error = ffi.new("mazekit_error")
local native_value = ffi.new("mazekit_value")

---Raises the runtime's message at the line that called the caller.
---@param succeeded boolean
local function require_success(succeeded)
  if not succeeded then error(ffi.string(native_error.message), 3) end
end

---The caller must keep a text alive for as long as the result is in use.
---@param value mazekit.Value
---@return ffi.cdata*
local function to_native(value)
  local kind = VALUE_TYPES[type(value)]
  if not kind then error("a brain holds numbers, booleans and texts, and not a " .. type(value), 3) end
  if kind == TEXT and value:find("\0", 1, true) then error("a text cannot hold the character 0", 3) end
  native_value.type = kind
  native_value.number = kind == NUMBER and value or value == true and 1 or 0
  native_value.text = kind == TEXT and value or nil
  return native_value
end

---@return mazekit.Value
local function from_native()
  if native_value.type == BOOLEAN then return native_value.number ~= 0 end
  if native_value.type == NUMBER then return native_value.number end
  return native_value.type == TEXT and ffi.string(native_value.text) or nil
end

---What a function gives for each index from 0, up to the first null.
---@param text_at fun(index: integer): ffi.cdata*
---@return string[]
local function read_texts(text_at)
  local texts = {}
  while text_at(#texts) ~= nil do
    texts[#texts + 1] = ffi.string(text_at(#texts))
  end
  return texts
end

---@param write fun(agent: ffi.cdata*, bytes: ffi.cdata*?, capacity: integer): integer
---@param agent ffi.cdata*
---@return string? nil if it fails
local function read_bytes(write, agent)
  local size = write(agent, nil, 0)
  if size == FAILED then return nil end
  local bytes = ffi.new("char[?]", size)
  write(agent, bytes, size)
  return ffi.string(bytes, size)
end

-- ---- How the runtime calls the game's code ----

---The agent that the runtime is running. A leaf may tick another, which takes its place meanwhile.
---@type mazekit.Agent?
local current

---No error may pass through the runtime, so the first of a tick is kept until that has returned.
---@param agent mazekit.Agent
---@param part "start"|"tick"|"stop"
---@param kind integer
---@param index integer
---@return boolean succeeded, any result
local function call(agent, part, kind, index)
  local own = agent.brain.code[kind][index + 1]
  local succeeded, result = xpcall(own[part], debug.traceback, agent.host, agent, own.item)
  if succeeded and part == "tick" and kind == LEAF and not STATUS_NUMBERS[result] then
    local message = 'the leaf "%s" must return "success", "failure" or "running", not %s'
    succeeded, result = false, message:format(own.item.label, tostring(result))
  end
  if not succeeded and not agent.raised then agent.raised = { result } end
  return succeeded, result
end

---LuaJIT can make only a few callbacks, so all brains share these. A binding's data is its kind.
---@param body fun(agent: mazekit.Agent, kind: integer, index: integer): integer?
---@return ffi.cdata*
local function shared_callback(body)
  return ffi.cast("mazekit_callback", function(_, index, data)
    return body(current, tonumber(ffi.cast("intptr_t", data)), index) or 0
  end)
end

local on_start = shared_callback(function(agent, kind, index)
  agent.has_failed_start = not call(agent, "start", kind, index) and kind == LEAF
end)

local on_tick = shared_callback(function(agent, kind, index)
  if agent.has_failed_start then
    agent.has_failed_start = false
    return STATUS_NUMBERS.failure
  end
  local succeeded, result = call(agent, "tick", kind, index)
  if kind == LEAF then return STATUS_NUMBERS[succeeded and result or "failure"] end
  return succeeded and result and 1 or 0
end)

local on_stop = shared_callback(function(agent, kind, index) call(agent, "stop", kind, index) end)

---@param enter fun(agent: ffi.cdata*, now: ffi.cdata*): integer
---@param agent ffi.cdata*
---@param now ffi.cdata*
---@return integer
local function enter_runtime(enter, agent, now)
  local result = enter(agent, now)  -- A tail call would be compiled as a part of the caller.
  return result
end
jit.off(enter_runtime)  -- Compiled code must not call C that calls back.

-- ---- Agents ----

---All that one actor's brain remembers. If the game's code raises an error, it counts as having failed, the tick is
---finished, and the first such error is then raised again.
---@class mazekit.Agent
---@field host any the game's object, which its code gets
---@field brain mazekit.Brain
---@field package pointer ffi.cdata*
---@field package raised any[]?
---@field package has_failed_start boolean?
local Agent = {}
Agent.__index = Agent

---Writes an input, or any other name of the brain's. nil and NaN unset it.
---@param name string
---@param value mazekit.Value
function Agent:set(name, value)
  local slot = self.brain.slots[name]
  if type(value) == "number" then
    native.mazekit_set_number(self.pointer, slot, value)
  else
    native.mazekit_set(self.pointer, slot, to_native(value))
  end
end

---@param name string
---@return mazekit.Value
function Agent:get(name)
  native.mazekit_get(self.pointer, self.brain.slots[name], native_value)
  return from_native()
end

---Sets an event for the next tick.
---@param event string
---@param payload mazekit.Value true if it is left out
function Agent:send(event, payload)
  local result = native.mazekit_send(self.pointer, self.brain.slots[event], to_native(payload == nil or payload))
  if result == FAILED then error(('"%s" is not an event'):format(event), 2) end
end

---Gives this agent a value of its own for one of the brain's parameters.
---@param name string
---@param value mazekit.Value with nil, it follows its brain again
function Agent:set_parameter(name, value)
  require_success(native.mazekit_set_agent_parameter(self.pointer, name, to_native(value), native_error) ~= FAILED)
end

---@param agent mazekit.Agent
---@param enter fun(agent: ffi.cdata*, now: ffi.cdata*): integer
---@param seconds number
---@return integer
local function run(agent, enter, seconds)
  local now = type(seconds) == "number" and native.mazekit_time(seconds) or FAILED
  if now == FAILED then error("the time must be a number of seconds from 0 to 1e12, not " .. tostring(seconds), 3) end
  local outer = current
  current = agent
  local result = enter_runtime(enter, agent.pointer, now)
  current = outer
  if result == FAILED then error("an agent cannot be ticked or halted during its own tick", 3) end
  local raised = agent.raised
  agent.raised = nil
  if raised then error(raised[1], 0) end
  return result
end

---@param now number the game's time, in seconds from 0
---@return mazekit.Status? that of the active state's tree, if it has one
function Agent:tick(now)
  return STATUS_NAMES[run(self, native.mazekit_tick, now)]
end

---Stops whatever is running in its tree, which the next tick starts afresh.
---@param now number
function Agent:halt(now)
  run(self, native.mazekit_halt, now)
end

---The active states, from the outside in. There are none before the first tick.
---@return string[]
function Agent:states()
  local names = {}
  while native.mazekit_state(self.pointer, #names) ~= -1 do
    names[#names + 1] = self.brain.states[native.mazekit_state(self.pointer, #names) + 1]
  end
  return names
end

---A number from 0 up to 1, from the agent's own stream, which is saved with it.
---@return number
function Agent:random()
  return native.mazekit_random(self.pointer)
end

---Bytes that restore it on any platform. Its times are by the clock that it was ticked with, so save that too.
---@return string
function Agent:save()
  return read_bytes(native.mazekit_save, self.pointer) or error("an agent cannot be saved during its own tick", 2)
end

---Makes it the agent that was saved, without calling the game's code. If this raises an error, it is as it was.
---@param bytes string
---@return "exact"|"brain-changed" how
---@return string[] dropped a sentence for each thing that a changed brain has no place for
function Agent:restore(bytes)
  local result = native.mazekit_restore(self.pointer, bytes, #bytes, native_error)
  require_success(result ~= FAILED)
  local dropped = read_texts(function(index) return native.mazekit_dropped(self.pointer, index) end)
  return result == 0 and "exact" or "brain-changed", dropped
end

---Keeps its last ticks from now on, for `mazekit-fsm why`.
---@param seconds number how far back; 0 stops
---@param most_bytes integer? the limit on the memory for that
function Agent:record(seconds, most_bytes)
  if native.mazekit_record(self.pointer, seconds, most_bytes or 0) ~= FAILED then return end
  error("recording needs seconds from 0 and enough bytes, and cannot start during the agent's own tick", 2)
end

---What it has kept, as the bytes of a *.recording file.
---@return string
function Agent:recording()
  return read_bytes(native.mazekit_recording, self.pointer) or error("this agent is not recording; call record", 2)
end

-- ---- Brains ----

---A compiled tree or machine. Bind the game's code to it, and then make agents. The garbage collector frees both.
---@class mazekit.Brain
---@field leaves mazekit.Item[]
---@field conditions mazekit.Item[]
---@field services mazekit.Item[]
---@field states string[]
---@field inputs string[]
---@field events string[]
---@field parameters string[]
---@field package owned {pointer: ffi.cdata*, users: integer}
---@field package slots table<string, integer>
---@field package bindings table<integer, table<string, table>> by kind and name
---@field package code table<integer, table[]>? by kind and index, once there is an agent
---@field package agents_made integer
local Brain = {}
Brain.__index = Brain

---The collector finalises in any order, so a brain is freed by the last of itself and its agents to go.
---@param owned {pointer: ffi.cdata*, users: integer}
local function release(owned)
  owned.users = owned.users - 1
  if owned.users == 0 then native.mazekit_free_brain(owned.pointer) end
end

---@param pointer ffi.cdata*
---@param kind integer
---@return string[]
local function read_names(pointer, kind)
  return read_texts(function(index) return native.mazekit_name(pointer, kind, index) end)
end

---@param pointer ffi.cdata*
---@param kind integer
---@return mazekit.Item[]
local function read_items(pointer, kind)
  local items = {}
  for place, type_name in ipairs(read_names(pointer, kind)) do
    local index = place - 1
    local label = ffi.string(native.mazekit_label(pointer, kind, index))
    local names = read_texts(function(number) return native.mazekit_property_name(pointer, kind, index, number) end)
    local properties = {}
    for _, name in ipairs(names) do
      native.mazekit_property(pointer, kind, index, name, native_value, nil)
      properties[name] = from_native()
    end
    local lacking = function(_, name) error(('"%s" has no property "%s"'):format(label, tostring(name)), 2) end
    setmetatable(properties, { __index = lacking })
    items[place] = { type = type_name, label = label, properties = properties, property_names = names }
  end
  return items
end

---A misspelt part is an error, since it would never be called.
---@param brain mazekit.Brain
---@param kind integer
---@param name string
---@param code mazekit.Callback|table<string, mazekit.Callback>
---@param parts string[] what the game calls the runtime's start, tick and stop
---@return mazekit.Brain
local function bind(brain, kind, name, code, parts)
  if type(code) == "function" and kind ~= STATE then code = { [parts[2]] = code } end
  local given = type(code) == "table" and code or { code or false }
  for part, own in pairs(given) do
    local is_known = part == parts[1] or part == parts[2] or part == parts[3]
    if not is_known or type(own) ~= "function" then
      error(('the code for "%s" must be a table of the functions %s'):format(name, table.concat(parts, ", ")), 2)
    end
  end
  local own = { start = given[parts[1]], tick = given[parts[2]], stop = given[parts[3]] }
  local native_code = ffi.new("mazekit_code", own.start and on_start, own.tick and on_tick, own.stop and on_stop,
    ffi.cast("void*", kind), 0)
  if native.mazekit_bind(brain.owned.pointer, kind, name, native_code, native_error) == FAILED then
    error(ffi.string(native_error.message), 2)
  end
  brain.bindings[kind][name] = own
  return brain
end

local ITEM_PARTS, STATE_PARTS = { "start", "tick", "stop" }, { "enter", "update", "exit" }

---Gives code to a type of leaf, and to its heirs that have no nearer code. `start` comes before the first tick of each
---run, and `stop` if the run is cut short.
---@param type_name string
---@param code mazekit.Callback|{start: mazekit.Callback?, tick: mazekit.Callback, stop: mazekit.Callback?}
---@return mazekit.Brain
function Brain:leaf(type_name, code)
  return bind(self, LEAF, type_name, code, ITEM_PARTS)
end

---@param type_name string
---@param code mazekit.Callback
---@return mazekit.Brain
function Brain:condition(type_name, code)
  return bind(self, CONDITION, type_name, code, ITEM_PARTS)
end

---@param type_name string
---@param code mazekit.Callback
---@return mazekit.Brain
function Brain:service(type_name, code)
  return bind(self, SERVICE, type_name, code, ITEM_PARTS)
end

---Gives code to a state, which needs none. `update` runs on each tick, before any tree.
---@param name string
---@param code {enter: mazekit.Callback?, update: mazekit.Callback?, exit: mazekit.Callback?}
---@return mazekit.Brain
function Brain:state(name, code)
  return bind(self, STATE, name, code, STATE_PARTS)
end

---Changes one of its parameters, for every agent that has no value of its own.
---@param name string
---@param value mazekit.Value nil takes that back
function Brain:set_parameter(name, value)
  local pointer = self.owned.pointer
  require_success(native.mazekit_set_parameter(pointer, name, to_native(value), native_error) ~= FAILED)
  if self.code then return end
  -- Until there is an agent, a parameter can change the properties of the game's own items.
  self.leaves, self.conditions = read_items(pointer, LEAF), read_items(pointer, CONDITION)
  self.services = read_items(pointer, SERVICE)
end

---@param brain mazekit.Brain
---@return table<integer, table[]>
local function gather_code(brain)
  local code = { [STATE] = {} }
  for kind, items in pairs({ [LEAF] = brain.leaves, [CONDITION] = brain.conditions, [SERVICE] = brain.services }) do
    code[kind] = {}
    for place, item in ipairs(items) do
      local own = brain.bindings[kind][ffi.string(native.mazekit_runs_as(brain.owned.pointer, kind, place - 1))]
      code[kind][place] = { start = own.start, tick = own.tick, stop = own.stop, item = item }
    end
  end
  for place, name in ipairs(brain.states) do
    code[STATE][place] = brain.bindings[STATE][name]
  end
  return code
end

---Raises an error if a leaf, condition or service has no code.
---@param host any
---@param seed integer|ffi.cdata*|nil of its random stream; by default, the number of agents made before it
---@return mazekit.Agent
function Brain:agent(host, seed)
  local owned = self.owned
  local pointer = native.mazekit_new_agent(owned.pointer, seed or self.agents_made, nil, native_error)
  require_success(pointer ~= nil)
  owned.users = owned.users + 1
  ffi.gc(pointer, function(agent)
    native.mazekit_free_agent(agent)
    release(owned)
  end)
  self.code = self.code or gather_code(self)
  self.agents_made = self.agents_made + 1
  return setmetatable({ host = host, brain = self, pointer = pointer }, Agent)
end

local mazekit = {}

---@param bytes string a file from `mazekit-tree compile`
---@return mazekit.Brain
function mazekit.load(bytes)
  local pointer = native.mazekit_load(bytes, #bytes, native_error)
  require_success(pointer ~= nil)
  local owned = { pointer = pointer, users = 1 }
  local function find_slot(slots, name)
    local slot = native.mazekit_slot(pointer, name, native_error)
    if slot == FAILED then error(ffi.string(native_error.message), 3) end
    slots[name] = slot
    return slot
  end
  return setmetatable({
    leaves = read_items(pointer, LEAF),
    conditions = read_items(pointer, CONDITION),
    services = read_items(pointer, SERVICE),
    states = read_names(pointer, STATE),
    inputs = read_names(pointer, INPUT),
    events = read_names(pointer, EVENT),
    parameters = read_names(pointer, PARAMETER),
    owned = owned,
    keeper = ffi.gc(ffi.new("char[1]"), function() release(owned) end),
    slots = setmetatable({}, { __index = find_slot }),
    bindings = { [LEAF] = {}, [CONDITION] = {}, [SERVICE] = {}, [STATE] = {} },
    agents_made = 0,
  }, Brain)
end

return mazekit
