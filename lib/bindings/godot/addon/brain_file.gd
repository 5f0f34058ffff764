@tool
extends RefCounted
## A machine or tree of the project, kept compiled. An exported game has the bytes that export.gd put in it.

signal changed
signal findings_changed

const BoundBrain := preload("bound_brain.gd")
const BrainFile := preload("brain_file.gd")
const Compiler := preload("compiler.gd")
const Errors := preload("errors.gd")
const MILLISECONDS_BETWEEN_LOOKS := 500

static var _all: Dictionary[String, RefCounted] = {}

var path: String
## The last that had no errors; empty if there were none such.
var bytes := PackedByteArray():
	set = _set_bytes
## The parameters that a game can set, with their values in those bytes.
var defaults: Dictionary[String, Variant] = {}
## What the compiler said last, and whether that had errors.
var findings := ""
var has_errors := false

var _checksums: Dictionary[String, String] = {}
var _next_look := 0


static func at(brain_path: String) -> BrainFile:
	if brain_path not in _all:
		_all[brain_path] = BrainFile.new(brain_path)
	return _all[brain_path]


static func exported_path(brain_path: String) -> String:
	return "res://.godot/mazekit/%s.brain" % brain_path.simplify_path().md5_text()


func _init(brain_path: String) -> void:
	path = brain_path
	if FileAccess.file_exists(exported_path(path)):
		bytes = FileAccess.get_file_as_bytes(exported_path(path))
	elif not OS.has_feature("editor"):
		Errors.report("%s is not in this game. Enable the plugin, mend the brain's errors, and export again" % path)
	else:
		_compile()
		if not Engine.is_editor_hint() and not Errors.is_worker():
			(Engine.get_main_loop() as SceneTree).process_frame.connect(_look_now_and_then)


## Compiles it again if one of its files has changed. One with errors may be waiting for a file that is not there yet.
func refresh() -> void:
	var has_changed := func(source: String) -> bool: return FileAccess.get_md5(source) != _checksums[source]
	if has_errors or _checksums.keys().any(has_changed):
		_compile()


func _set_bytes(value: PackedByteArray) -> void:
	bytes = value
	defaults = BoundBrain.new(bytes, null, {}).defaults


func _look_now_and_then() -> void:
	if Time.get_ticks_msec() >= _next_look:
		_next_look = Time.get_ticks_msec() + MILLISECONDS_BETWEEN_LOOKS
		refresh()


func _compile() -> void:
	var compiled := Compiler.new(path)
	has_errors = compiled.bytes.is_empty()
	_checksums.clear()
	for source in compiled.sources:
		_checksums[source] = FileAccess.get_md5(source)
	if compiled.findings != findings:
		findings = compiled.findings
		_report_findings()
		findings_changed.emit()
	if not has_errors and compiled.bytes != bytes:
		bytes = compiled.bytes
		changed.emit()


func _report_findings() -> void:
	if has_errors:
		Errors.report(findings)
	elif not findings.is_empty():
		push_warning("mazekit: " + findings)
