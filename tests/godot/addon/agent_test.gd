extends SceneTree
## Runs each test_ method below, and prints what was not as expected. An error that no test takes is a failure.

const Ogre := preload("ogre.gd")
const Status := MazekitAgent.Status
const BRAIN := "res://addon/ogre.fsm.json"
const FIGHT := "res://addon/fight.json"


class Errors extends Logger:
	var all: Array[String] = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _traces) -> void:
		all.append(code + rationale)


var errors := Errors.new()
var failures := 0
var test_name := ""


func _initialize() -> void:
	OS.add_logger(errors)
	await process_frame
	var tests := get_method_list().filter(func(method): return method.name.begins_with("test_"))
	for test in tests:
		test_name = test.name
		await call(test_name)
		same(errors.all, [])
		errors.all.clear()
		for node in root.get_children():
			node.free()
	print("%d tests, %d failures" % [tests.size(), failures])
	quit(failures)


func same(found, expected) -> void:
	if typeof(found) != typeof(expected) or found != expected:
		failures += 1
		print("FAIL %s: %s is not %s" % [test_name, var_to_str(found), var_to_str(expected)])


func takes_error(words: String) -> void:
	var error = errors.all.pop_front()
	same(words if error != null and words in error else error, words)


func agent_of(parent: Node, properties := {}) -> MazekitAgent:
	var agent := MazekitAgent.new()
	agent.brain = BRAIN
	agent.ticking = MazekitAgent.Ticking.MANUAL
	for property in properties:
		agent.set(property, properties[property])
	parent.add_child(agent)
	root.add_child(parent)
	return agent


func fighting(properties := {}) -> MazekitAgent:
	var agent := agent_of(Ogre.new(), properties)
	agent.set_input("mood", &"cross")
	agent.tick(0)
	return agent


func swings(agent: MazekitAgent) -> Array:
	return agent.get_parent().heard.filter(func(line): return line.begins_with("swing"))


func with_script(source: String) -> Node:
	var script := GDScript.new()
	script.source_code = "extends Node\nfunc can_see(): return true\nfunc listen(): pass\n" + source
	script.reload()
	return script.new()


func edit(path: String, old: String, new: String) -> void:
	var text := FileAccess.get_file_as_string(path)
	FileAccess.open(path, FileAccess.WRITE).store_string(text.replace(old, new))
	OS.delay_msec(510)
	await process_frame
	await process_frame


func test_methods_get_properties_by_name_and_serve_heirs() -> void:
	var agent := fighting()
	same(agent.tick(1), Status.RUNNING)
	agent.halt()
	same(agent.get_parent().heard, ["listen", "listen", "start hä! 7", "swing 2", "stop"])
	agent.get_parent().sees = false
	same(agent.tick(1), Status.FAILURE)


func test_states_signal_in_order() -> void:
	var agent := agent_of(Ogre.new())
	var heard := []
	agent.state_entered.connect(func(state): heard.append("enter " + state))
	agent.state_exited.connect(func(state): heard.append("exit " + state))
	same(agent.state, "")
	agent.send("hit")
	same(agent.tick(0.1), Status.NO_TREE)
	agent.send("hit", 2)
	same(agent.get_value("hit"), 2.0)
	agent.tick(0.1)
	same(agent.get_value("hit"), null)
	same(heard, ["enter Asleep", "exit Asleep", "enter Awake", "enter Fight"])
	same(agent.states(), PackedStringArray(["Awake", "Fight"]))
	same(agent.state, "Fight")


func test_it_ticks_itself_unless_paused() -> void:
	var agent := agent_of(Ogre.new(), {"ticking": MazekitAgent.Ticking.PHYSICS})
	for frame in 30:
		await process_frame
	same(roundi(agent.time * 60), 30)
	paused = true
	await process_frame
	paused = false
	same(roundi(agent.time * 60), 30)


func test_results() -> void:
	for pair in [[true, Status.SUCCESS], [false, Status.FAILURE], [Status.SUCCESS, Status.SUCCESS]]:
		var agent := fighting()
		agent.get_parent().result = pair[0]
		same(agent.tick(1), pair[1])
	var sources := {
		"func swing() -> void: pass": "",
		"func Swing(): pass": "",
		"func swing(): return 'running'": "swing() gave running",
		"func swing(): return 3": "swing() gave 3",
		"func swing() -> void: await tree_entered": "does not await",
		"func swing(cry: float): pass": "the arguments of swing()",
		"func swing() -> MazekitAgent.Status: return get_meta('a', []).pop_back().b": "on a base object of type 'Nil'",
	}
	for source in sources:
		var agent := agent_of(with_script(source))
		agent.send("hit", 2)
		agent.tick(0)
		same(agent.tick(1), Status.FAILURE if sources[source] else Status.SUCCESS)
		if sources[source]:
			takes_error(sources[source])


func test_missing_code_is_an_error_before_the_first_tick() -> void:
	var agent := agent_of(with_script(""))
	takes_error('the leaf "BigSwing" has no code; add the method big_swing()')
	same(agent.tick(1), Status.FAILURE)
	agent_of(with_script("func swing(delta): pass"))
	takes_error('takes "delta", but the leaf "BigSwing" has no value')
	agent_of(Node.new())
	takes_error('the condition "CanSee" has no code')
	agent_of(Ogre.new(), {"brain": "res://addon/$(nothing).json"})
	takes_error("res://addon/$(nothing).json")


func test_mistakes_are_named() -> void:
	var agent := fighting()
	agent.set_input("mod", 1)
	takes_error('no name "mod"')
	agent.set_input("mood", Vector2.ONE)
	takes_error("Vector2(1, 1)")
	agent.send("mood")
	takes_error("one of its events")
	agent.save_recording("user://none.recording")
	takes_error("set record_seconds")
	agent.set_parameter("Windup", -1)
	takes_error('"Windup" must be a number from 0')
	agent.set_parameter("Wnidup", 1)
	takes_error('no parameter "Wnidup"')
	same(agent.restore(agent.save()), true)
	agent.get_parent().during_swing = func() -> void: agent.tick(1)
	agent.tick(1)
	takes_error("during its own tick")


func test_parameters() -> void:
	var plain := fighting()
	var elite := fighting({"parameters/Windup": 0.25, "parameters/Damage": 9})
	for agent in [plain, elite]:
		agent.tick(0.5)
	same([swings(plain), swings(elite)], [[], ["swing 9"]])
	elite.set_parameter("Damage", 5)
	elite.tick(0)
	elite.set_parameter("Damage", null)
	elite.tick(0)
	same(swings(elite), ["swing 9", "swing 5", "swing 2"])
	plain.set_parameter("Windup", 0)
	plain.halt()
	plain.tick(0)
	same(swings(plain), ["swing 2"])


func test_a_scene_stores_only_the_parameters_that_are_set() -> void:
	var agent := fighting({"parameters/Windup": 0.25})
	var shown := {}
	for property in agent.get_property_list():
		if property.name.begins_with("parameters/"):
			shown[property.name.get_file()] = [agent.get(property.name), property.usage & PROPERTY_USAGE_STORAGE != 0]
	same(shown, {"Windup": [0.25, true], "Damage": [2.0, false], "Cry": ["hä!", false]})


func test_saving_as_json() -> void:
	var first := fighting({"parameters/Damage": 4})
	first.tick(0.75)
	var second := agent_of(Ogre.new())
	same(second.restore(JSON.parse_string(JSON.stringify(first.save()))), true)
	same([second.state, second.random()], ["Fight", first.random()])
	second.tick(0.25)
	same(swings(second), ["swing 4"])
	same(second.restore(first.save().merged({"agent": "AAAA"}, true)), false)
	takes_error("saved agent")
	same(second.restore({}), false)
	takes_error("only from what save() gave")
	same(second.time, 1.0)


func test_another_brain_or_parent() -> void:
	var agent := fighting({"parameters/Damage": 4})
	agent.brain = "res://addon/rest.json"
	same([agent.tick(5), swings(agent), agent.save().parameters], [Status.RUNNING, [], {}])
	agent.brain = ""
	same(agent.tick(0), Status.FAILURE)
	takes_error("needs a parent and a brain")

	agent = fighting()
	var old_parent := agent.get_parent()
	agent.reparent(root)
	same([agent.tick(1), old_parent.heard], [Status.FAILURE, ["listen"]])
	takes_error("has no code")


func test_seeds() -> void:
	same(fighting({"random_seed": 5}).random(), fighting({"random_seed": 5}).random())
	same(fighting().random() == fighting().random(), false)


## The test that runs this script has `mazekit-fsm why` read the file.
func test_recording() -> void:
	var agent := fighting({"record_seconds": 5})
	agent.tick(1)
	agent.set_input("mood", "calm")
	agent.tick(1)
	same(agent.save_recording("res://ogre.recording"), OK)


func test_a_changed_brain_is_taken_on() -> void:
	var agent := fighting()
	var changes := []
	agent.brain_changed.connect(changes.append)
	agent.tick(0.75)
	await edit(FIGHT, '"Damage": 2', '"Damage": oops')
	takes_error("fight.json:1:")
	agent.tick(0.125)
	await edit(FIGHT, '"Damage": oops', '"Damage": 3')
	agent.tick(0.125)
	same(swings(agent), ["swing 3"])
	same(changes, [PackedStringArray()])
	await edit(FIGHT, '"Damage": 3', '"Damage": 2')
