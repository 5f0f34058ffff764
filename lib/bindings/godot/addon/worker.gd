extends Node
## The autoload that lets mazekit-sim play the game. It does nothing in a game that was started in any other way.
##
## For each request it clears the scene tree, seeds, and calls play(level, settings) on a new node with the user's script.

const BoundBrain := preload("bound_brain.gd")
const Errors := preload("errors.gd")
const PLAY_SETTING := "mazekit/play_script"
const DEFAULT_PLAY := "res://play.gd"

var _pipe: RefCounted
var _autoloads: Array[Node]


func _ready() -> void:
	if not Errors.is_worker():
		return
	await get_tree().process_frame
	get_tree().unload_current_scene()
	_autoloads = get_tree().root.get_children().filter(_is_autoload)
	_pipe = ClassDB.instantiate("MazekitRuntimePipe")
	var play_script := _load_play_script()
	if play_script and await _has_fixed_frames():
		await _serve(play_script)
	get_tree().quit(1 if Errors.has_failed else 0)


func _is_autoload(node: Node) -> bool:
	return ProjectSettings.has_setting("autoload/" + node.name)


func _load_play_script() -> Script:
	var path: String = ProjectSettings.get_setting(PLAY_SETTING, DEFAULT_PLAY)
	var script := load(path) as Script if ResourceLoader.exists(path) else null
	var is_play := func(method: Dictionary) -> bool: return method.name == "play" and method.args.size() == 2
	if script and ClassDB.is_parent_class(script.get_instance_base_type(), "Node"):
		if script.get_script_method_list().any(is_play):
			return script
	Errors.report("%s must be a script that extends Node and has play(level, settings)" % path)
	return null


## Godot does not tell its own options. With --fixed-fps, each frame takes the same time, however long it really was.
func _has_fixed_frames() -> bool:
	var rate := Engine.physics_ticks_per_second
	for wait: int in [0, 4000 / rate]:
		OS.delay_msec(wait)
		await get_tree().process_frame
		if not is_equal_approx(get_process_delta_time(), Engine.time_scale / rate):
			Errors.report("start Godot with --fixed-fps %d, or its games are slow and cannot be played again" % rate)
			return false
	return true


func _serve(play_script: Script) -> void:
	var time_scale := Engine.time_scale
	while not Errors.has_failed:
		var line: Variant = _pipe.read_line()
		if line == null:
			return
		var request: Variant = JSON.parse_string(line)
		if not (request is Dictionary and request.has_all(["id", "level", "seed", "set"])):
			Errors.report("this is not a request of mazekit-sim's: " + line)
			return
		await _clear(time_scale)
		var answer := await _play(play_script, request)
		if not Errors.has_failed:
			# The game may have left a line of its log unfinished.
			_pipe.write("\n%s\n" % JSON.stringify(answer, "", false, true))


## Each game starts from the same state of the engine, and at the same point of a frame.
func _clear(time_scale: float) -> void:
	var tree := get_tree()
	await tree.process_frame  # A change of scene may be waiting.
	for node in tree.root.get_children():
		if node not in _autoloads:
			node.queue_free()
	for tween in tree.get_processed_tweens():
		tween.kill()
	for action in InputMap.get_actions():
		Input.action_release(action)
	tree.paused = false
	Engine.time_scale = time_scale
	await tree.process_frame
	# A world remembers the order of its bodies. The viewport still uses the old one while it takes the new.
	var _old_worlds := [tree.root.world_2d, tree.root.world_3d]
	tree.root.world_2d = World2D.new()
	tree.root.world_3d = World3D.new()
	await tree.process_frame


func _play(play_script: Script, request: Dictionary) -> Dictionary:
	seed(request.seed)
	BoundBrain.settings = request["set"].duplicate()
	var game: Node = play_script.new()
	get_tree().root.add_child(game)
	var result: Variant = await game.play("" if request.level == null else request.level, request["set"])
	if result is String or result is StringName:
		result = {"outcome": result}
	if not (result is Dictionary and "outcome" in result):
		Errors.report("play() gave %s, and must give an outcome, or a dictionary with one" % [result])
		return {}
	return {"id": int(request.id)}.merged(result)
