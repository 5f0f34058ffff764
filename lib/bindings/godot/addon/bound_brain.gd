@tool
extends RefCounted
## A brain with its parameters set, and with one script's methods as its code. Agents that agree on those share one.

const BoundBrain := preload("bound_brain.gd")

## As in the C API.
enum Kind { LEAF, CONDITION, SERVICE, STATE, INPUT, EVENT, PARAMETER }
enum Part { START, TICK, STOP }

const NOUNS: Array[String] = ["leaf", "condition", "service"]

## What mazekit-sim asked for. Each brain takes those that name its parameters.
static var settings := {}
static var _in_use: Dictionary[Array, WeakRef] = {}

var bytes: PackedByteArray
## See extension/brain.hpp in mazekit's source.
var runtime: RefCounted = ClassDB.instantiate("MazekitRuntimeBrain")
## The parameters that a game can set, with their values in the files.
var defaults: Dictionary[String, Variant] = {}
## Why no agent can run it.
var problems := PackedStringArray()

var _key: Array
var _script_path: String
var _methods: Dictionary[String, Dictionary] = {}


static func of(brain_bytes: PackedByteArray, script: Script, parameters: Dictionary) -> BoundBrain:
	var key := [brain_bytes, script, parameters.duplicate(), settings]
	if key not in _in_use:
		var made := BoundBrain.new(brain_bytes, script, parameters)
		made._key = key
		_in_use[key] = weakref(made)
		return made
	return _in_use[key].get_ref()


func _init(brain_bytes: PackedByteArray, script: Script, parameters: Dictionary) -> void:
	bytes = brain_bytes
	if not _note(runtime.load(bytes)):
		return
	for parameter in names(Kind.PARAMETER):
		if runtime.parameter_default(parameter) != null:
			defaults[parameter] = runtime.parameter_default(parameter)
		if parameter in settings:
			_note(runtime.set_parameter(parameter, settings[parameter]))
	for parameter: String in parameters:
		_note(runtime.set_parameter(parameter, parameters[parameter]))

	_script_path = script.resource_path if script and script.resource_path else "its parent's script"
	for method: Dictionary in script.get_script_method_list() if script else []:
		_methods.get_or_add(method.name, method)
	for kind: Kind in [Kind.LEAF, Kind.CONDITION, Kind.SERVICE]:
		_bind_methods(kind)
	_bind_states()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_in_use.erase(_key)


func names(kind: Kind) -> PackedStringArray:
	var all := PackedStringArray()
	while runtime.name(kind, all.size()) != null:
		all.append(runtime.name(kind, all.size()))
	return all


## Gives whether there was no problem.
func _note(problem: Variant) -> bool:
	if problem != null and problem not in problems:
		problems.append(problem)
	return problem == null


func _bind_methods(kind: Kind) -> void:
	var types := names(kind)
	if types.is_empty():
		return
	# A type's bases are not listed, so each method is offered, and the brain refuses those that it has no use for.
	var method_of: Dictionary[String, String] = {}
	for method in _methods:
		method_of[method.to_pascal_case()] = method
	for type in types:
		if type.to_snake_case() in _methods:
			method_of[type] = type.to_snake_case()
	for method in _methods:
		method_of[method] = method
	for type in method_of:
		runtime.bind(kind, type)

	for index in types.size():
		var type: Variant = runtime.runs_as(kind, index)
		if type == null:
			var words := [NOUNS[kind], types[index], types[index].to_snake_case(), _script_path]
			_note('the %s "%s" has no code; add the method %s() to %s' % words)
			continue
		_set_call(kind, index, Part.TICK, method_of[type])
		if kind == Kind.LEAF:
			_set_call(kind, index, Part.START, method_of[type] + "_start")
			_set_call(kind, index, Part.STOP, method_of[type] + "_stop")


func _set_call(kind: Kind, index: int, part: Part, method_name: String) -> void:
	if method_name not in _methods:
		return
	var method := _methods[method_name]
	var result: Dictionary = method["return"]
	var is_void: bool = result.type == TYPE_NIL and not result.usage & PROPERTY_USAGE_NIL_IS_VARIANT
	runtime.set_call(kind, index, part, method_name, _arguments(kind, index, method), is_void)


## Each argument is given the property of its name, or else its default.
func _arguments(kind: Kind, index: int, method: Dictionary) -> Array:
	var properties := _properties(kind, index)
	var first_default: int = method.args.size() - method.default_args.size()
	var values := []
	for argument: Dictionary in method.args:
		var property: String = argument.name.lstrip("_").to_snake_case()
		if property in properties:
			values.append(properties[property])
		elif values.size() >= first_default:
			values.append(method.default_args[values.size() - first_default])
		else:
			var words := [method.name, _script_path, argument.name, NOUNS[kind], runtime.name(kind, index)]
			_note('%s() in %s takes "%s", but the %s "%s" has no value for such a property' % words)
			values.append(null)
	return values


## By their names in snake case.
func _properties(kind: Kind, index: int) -> Dictionary[String, Variant]:
	var properties: Dictionary[String, Variant] = {}
	var number := 0
	while runtime.property_name(kind, index, number) != null:
		var property: String = runtime.property_name(kind, index, number)
		properties[property.to_snake_case()] = runtime.property(kind, index, property)
		number += 1
	return properties


func _bind_states() -> void:
	var states := names(Kind.STATE)
	for index in states.size():
		runtime.bind(Kind.STATE, states[index])
		runtime.set_call(Kind.STATE, index, Part.START, "emit_signal", [&"state_entered", states[index]], false)
		runtime.set_call(Kind.STATE, index, Part.STOP, "emit_signal", [&"state_exited", states[index]], false)
