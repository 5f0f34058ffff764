## Writes seeded levels into the project, loads each again, and says in answers.json what Godot finds in it.
## Usage: godot --headless --fixed-fps 60 --script res://referee/referee.gd -- FAMILY COUNT...
extends SceneTree

const Levels := preload("levels.gd")
const Observer := preload("observer.gd")
const Store := preload("store.gd")


func _initialize() -> void:
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	var answers: Array[Dictionary] = []
	for i: int in range(0, arguments.size(), 2):
		var family := arguments[i]
		for number: int in arguments[i + 1].to_int():
			seed(hash([family, number]))
			var levels := Levels.new("res://%s/%d" % [family, number], number)
			var path: String = levels.call(family)
			answers.append(await observe(path))
	Store.write("res://answers.json", JSON.stringify(answers))
	quit()


func observe(path: String) -> Dictionary:
	var scene: PackedScene = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	var level := scene.instantiate()
	var answer: Dictionary = await Observer.new(level).observe(root)
	answer.file = path.trim_prefix("res://")
	level.free()
	return answer
