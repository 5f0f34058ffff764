@tool
class_name MazekitAgent
extends Node
## Ticks a state machine or behaviour tree. Its leaves, conditions and services are methods of this node's parent.

signal state_entered(state: String)
signal state_exited(state: String)
## It has taken on a changed brain. There is a sentence for each thing that it could not keep.
signal brain_changed(dropped: PackedStringArray)

## A leaf gives one of the first three. A tick gives NO_TREE in a state that has no tree.
enum Status { FAILURE, SUCCESS, RUNNING, NO_TREE }
enum Ticking { PHYSICS, IDLE, MANUAL }

const BoundBrain := preload("bound_brain.gd")
const BrainFile := preload("brain_file.gd")
const Errors := preload("errors.gd")
const PARAMETERS := "parameters/"

## A *.fsm.json, or a tree.
@export_file("*.json") var brain := "":
	set = _set_brain
@export var ticking := Ticking.PHYSICS:
	set = _set_ticking
## Of its random stream. With 0, it takes one from randi(). It is read when the node is ready.
@export var random_seed := 0
## How much to keep for save_recording().
@export_range(0, 600, 1, "suffix:s") var record_seconds := 0.0:
	set = _set_record_seconds

## The innermost active state; empty before the first tick, and in a lone tree.
var state: String:
	get:
		var active := states()
		return "" if active.is_empty() else active[-1]
## The seconds that it has been ticked for.
var time := 0.0

var _parameters := {}
var _file: BrainFile
var _bound: BoundBrain
## The extension's agent. Null until it has a brain that it can run.
var _agent: RefCounted
var _started_with := []
var _slots: Dictionary[StringName, int] = {}
var _is_stale := true


## Moves its clock on, and ticks once. It calls this itself, unless [member ticking] is MANUAL.
func tick(delta: float) -> Status:
	if _is_stale:
		_take_brain()
	if not _agent:
		return Status.FAILURE
	var status: Variant = _agent.tick(time + delta)
	if status == null:
		_report("it cannot be ticked during its own tick, or to a time below 0")
		return Status.FAILURE
	time += delta
	return status


## Stops whatever is running in its tree, which the next tick starts afresh.
func halt() -> void:
	if _is_started() and _agent.halt(time) == null:
		_report("it cannot be halted during its own tick")


## Writes a number, a bool or a text to the blackboard. Null unsets it.
func set_input(input: StringName, value: Variant) -> void:
	if (input in _slots or _find_slot(input)) and not _agent.set_value(_slots[input], value):
		_report('"%s" must be a number, a bool or a text, and is %s' % [input, var_to_str(value)])


## Reads any name on the blackboard; null if it is unset.
func get_value(value_name: StringName) -> Variant:
	return _agent.get_value(_slots[value_name]) if value_name in _slots or _find_slot(value_name) else null


## Sets an event until the end of the next tick.
func send(event: StringName, payload: Variant = true) -> void:
	if (event in _slots or _find_slot(event)) and not _agent.send(_slots[event], payload):
		_report('"%s" must be one of its events, and be sent a number, a bool or a text' % event)


## The active states, from the outermost in.
func states() -> PackedStringArray:
	var active := PackedStringArray()
	while _agent and _agent.state(active.size()) != null:
		active.append(_agent.state(active.size()))
	return active


## For this agent, from its next tick on. Null takes the value back.
func set_parameter(parameter: String, value: Variant) -> void:
	var wanted := _parameters.merged({parameter: value}, true)
	if value == null:
		wanted.erase(parameter)
	# An agent refuses one that is a method's argument, and then needs a brain of its own.
	if _is_stale or not _agent or value == null:
		_is_stale = true
	elif _agent.set_parameter(parameter, value) != null:
		if not _bind(wanted):
			return
		_is_stale = true
	_parameters = wanted


## A number from 0 up to 1 from its own stream, which is saved and recorded with it.
func random() -> float:
	return _agent.random() if _is_started() else 0.0


## For [method restore]. It holds only numbers and texts, so it can be stored as JSON. Empty after an error.
func save() -> Dictionary:
	if not _is_started():
		return {}
	var bytes: Variant = _agent.save()
	if bytes == null:
		_report("it cannot be saved during its own tick")
		return {}
	return {"agent": Marshalls.raw_to_base64(bytes), "time": time, "parameters": _parameters.duplicate()}


## Makes this the agent that was saved, with no signal from its states. Gives whether it could.
func restore(saved: Dictionary) -> bool:
	if not (saved.get("agent") is String and saved.get("time") is float and saved.get("parameters") is Dictionary):
		_report("it can be restored only from what save() gave")
		return false
	if not _is_started():
		return false
	if _agent.save() == null:
		_report("it cannot be restored during its own tick")
		return false
	if not _start(saved.parameters, Marshalls.base64_to_raw(saved.agent)):
		return false
	_parameters = saved.parameters.duplicate()
	time = saved.time
	if not _dropped().is_empty():
		brain_changed.emit(_dropped())
	return true


## Writes its last [member record_seconds] to a *.recording file, for `mazekit-fsm why`.
func save_recording(path: String) -> Error:
	var bytes: Variant = _agent.recording() if _is_started() else null
	if bytes == null:
		_report("it has no recording; set record_seconds")
		return ERR_UNAVAILABLE
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	return OK if file.store_buffer(bytes) else ERR_FILE_CANT_WRITE


func _ready() -> void:
	_set_ticking(ticking)
	if not Engine.is_editor_hint():
		_is_started()


func _physics_process(delta: float) -> void:
	tick(delta)


func _process(delta: float) -> void:
	tick(delta)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PARENTED:
		_is_stale = true


func _set_brain(path: String) -> void:
	brain = path
	_slots.clear()
	if _agent:
		for parameter: String in _parameters.keys():
			if parameter not in _defaults():
				_parameters.erase(parameter)
	_on_file_changed()


func _set_ticking(value: Ticking) -> void:
	ticking = value
	set_physics_process(ticking == Ticking.PHYSICS and not Engine.is_editor_hint())
	set_process(ticking == Ticking.IDLE and not Engine.is_editor_hint())


func _set_record_seconds(seconds: float) -> void:
	record_seconds = seconds
	if _agent and _agent.record(seconds) == null:
		_report("record_seconds must be 0 or more, and cannot be set during its own tick")


func _on_file_changed() -> void:
	_is_stale = true
	notify_property_list_changed()
	update_configuration_warnings()


## Null if it has no brain.
func _watched_file() -> BrainFile:
	var file := null if brain.is_empty() else BrainFile.at(brain)
	if file != _file:
		if _file:
			_file.changed.disconnect(_on_file_changed)
			_file.findings_changed.disconnect(update_configuration_warnings)
		if file:
			file.changed.connect(_on_file_changed)
			file.findings_changed.connect(update_configuration_warnings)
		_file = file
	return _file


func _is_started() -> bool:
	if _is_stale:
		_take_brain()
	return _agent != null


## If a changed file cannot run, it goes on with the old brain. With another file or parent, it stops.
func _take_brain() -> void:
	var saved: Variant = _agent.save() if _agent else PackedByteArray()
	if saved == null:
		return  # It is inside its own tick.
	_is_stale = false
	var old := _bound
	if _start(_parameters, saved):
		if old and old.bytes != _bound.bytes:
			brain_changed.emit(_dropped())
	elif _started_with != [brain, get_parent()]:
		_agent = null
		_slots.clear()


## Null after an error.
func _bind(parameters: Dictionary) -> BoundBrain:
	if not get_parent() or not _watched_file():
		_report("it needs a parent and a brain")
		return null
	if _file.bytes.is_empty():
		return null  # The file has said why.
	var bound := BoundBrain.of(_file.bytes, get_parent().get_script(), parameters)
	if not bound.problems.is_empty():
		_report("\n".join(bound.problems))
		return null
	return bound


## Makes a new agent, which goes on from the saved one if there is any. Gives whether it could.
func _start(parameters: Dictionary, saved: PackedByteArray) -> bool:
	var bound := _bind(parameters)
	if not bound:
		return false
	var own_seed := randi() if random_seed == 0 and saved.is_empty() else random_seed
	var agent: RefCounted = bound.runtime.new_agent(own_seed, self, get_parent())
	var problem: Variant = null if saved.is_empty() else agent.restore(saved)
	if problem != null:
		_report(problem)
		return false
	# The brain now has its parameters, and an older value of its own would hide those.
	for parameter in bound.names(BoundBrain.Kind.PARAMETER):
		agent.set_parameter(parameter, null)
	agent.record(record_seconds)
	_bound = bound
	_agent = agent
	_started_with = [brain, get_parent()]
	_slots.clear()
	return true


func _find_slot(slot_name: StringName) -> bool:
	if not _is_started():
		return false
	var found: Variant = _bound.runtime.slot(slot_name)
	if found is String:
		_report(found)
		return false
	_slots[slot_name] = found
	return true


func _dropped() -> PackedStringArray:
	var sentences := PackedStringArray()
	while _agent.dropped(sentences.size()) != null:
		sentences.append(_agent.dropped(sentences.size()))
	return sentences


func _report(message: String) -> void:
	Errors.report("%s, with %s: %s" % [get_path() if is_inside_tree() else name, brain, message])


## The extension calls these two.
func _refuse_call(method: String) -> void:
	_report("the arguments of %s() are not of the types of its properties" % method)


func _refuse_result(method: String, result: Variant) -> void:
	_report("%s() gave %s. A leaf gives a MazekitAgent.Status or a bool, and does not await" % [method, result])


func _get_configuration_warnings() -> PackedStringArray:
	if not _watched_file():
		return ["Choose a brain."]
	if _file.has_errors:
		return [_file.findings]
	return BoundBrain.of(_file.bytes, get_parent().get_script(), _parameters).problems


func _defaults() -> Dictionary:
	return _file.defaults if _watched_file() else {}


func _get_property_list() -> Array[Dictionary]:
	# Those that are set come too, or a scene that is saved while its brain has errors would lose them.
	var values: Dictionary = _parameters.merged(_defaults())
	var properties: Array[Dictionary] = []
	for parameter: String in values:
		var usage := PROPERTY_USAGE_DEFAULT if parameter in _parameters else PROPERTY_USAGE_EDITOR
		var type := TYPE_FLOAT if values[parameter] is int else typeof(values[parameter])
		properties.append({"name": PARAMETERS + parameter, "type": type, "usage": usage})
	return properties


func _get(property: StringName) -> Variant:
	if not property.begins_with(PARAMETERS):
		return null
	return _parameters.get(property.trim_prefix(PARAMETERS), _property_get_revert(property))


func _set(property: StringName, value: Variant) -> bool:
	if not property.begins_with(PARAMETERS):
		return false
	var is_reverted := Engine.is_editor_hint() and is_same(value, _property_get_revert(property))
	set_parameter(property.trim_prefix(PARAMETERS), null if is_reverted else value)
	update_configuration_warnings()
	return true


func _property_can_revert(property: StringName) -> bool:
	return property.begins_with(PARAMETERS)


func _property_get_revert(property: StringName) -> Variant:
	return _defaults().get(property.trim_prefix(PARAMETERS))
