extends SceneTree
## Times 1,000 agents beside the same tree in Beehave: a Selector over Sequences of some tests and an action.

const AGENTS := 1000
const FRAMES := 30


class Actor extends Node:
	var numbers := PackedInt32Array()
	var actions := 0

	func is_low(which: int) -> bool:
		return numbers[which] < 60

	func act() -> MazekitAgent.Status:
		actions += 1
		return MazekitAgent.Status.SUCCESS


class IsLow extends ConditionLeaf:
	var which: int

	func tick(actor: Node, _blackboard: Blackboard) -> int:
		return SUCCESS if actor.numbers[which] < 60 else FAILURE


class Act extends ActionLeaf:
	func tick(actor: Node, _blackboard: Blackboard) -> int:
		actor.actions += 1
		return SUCCESS


func _initialize() -> void:
	await process_frame
	var shape := OS.get_cmdline_user_args()
	var sequences := int(shape[0])
	var tests := int(shape[1])
	_write_brain(sequences, tests)
	var sides := [_crowd(_our_agent), _crowd(_their_tree.bind(sequences, tests))]
	for crowd in sides:
		root.add_child(crowd)
	var best := [INF, INF]
	for run in 5:
		for side in 2:
			best[side] = min(best[side], await _milliseconds_a_frame(sides[side]))
	var count := func(crowd: Node) -> Array: return crowd.get_children().map(func(actor): return actor.actions)
	assert(count.call(sides[0]) == count.call(sides[1]) and count.call(sides[0]).max() == 5 * FRAMES)
	var row := [1 + sequences * (tests + 2), best[0], best[1], best[1] / best[0]]
	print("%d nodes: %.2f ms a frame, Beehave %.1f ms, %.1fx the speed" % row)
	OS.kill(OS.get_process_id())  # Freeing Beehave's trees takes minutes.


func _write_brain(sequences: int, tests: int) -> void:
	var tree := {"type": "Selector", "childNodes": []}
	for sequence in sequences:
		var leaves := range(tests).map(func(test): return {"type": "IsLow", "properties": {"Which": sequence * tests + test}})
		tree.childNodes.append({"type": "Sequence", "childNodes": leaves + [{"type": "Act"}]})
	var types := [{"name": "Selector", "isComposite": true}, {"name": "Sequence", "isComposite": true}, {"name": "Act"},
			{"name": "IsLow", "properties": [{"name": "Which", "type": "number"}]}]
	FileAccess.open("res://tree.json", FileAccess.WRITE).store_string(JSON.stringify(tree))
	FileAccess.open("res://owl-bt.json", FileAccess.WRITE).store_string(JSON.stringify({"nodes": types}))


func _our_agent() -> Node:
	var agent := MazekitAgent.new()
	agent.brain = "res://tree.json"
	agent.random_seed = 1
	return agent


func _their_tree(sequences: int, tests: int) -> Node:
	var selector := SelectorComposite.new()
	for number in sequences:
		var sequence := SequenceComposite.new()
		for test in tests:
			var leaf := IsLow.new()
			leaf.which = number * tests + test
			sequence.add_child(leaf)
		sequence.add_child(Act.new())
		selector.add_child(sequence)
	var tree := BeehaveTree.new()
	tree.add_child(selector)
	return tree


func _crowd(make_brain: Callable) -> Node:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var crowd := Node.new()
	crowd.process_mode = Node.PROCESS_MODE_DISABLED
	for number in AGENTS:
		var actor := Actor.new()
		actor.numbers = range(18).map(func(_index): return random.randi_range(0, 99))
		actor.add_child(make_brain.call())
		crowd.add_child(actor)
	return crowd


func _milliseconds_a_frame(crowd: Node) -> float:
	crowd.process_mode = Node.PROCESS_MODE_INHERIT
	var began := Time.get_ticks_usec()
	for frame in FRAMES:
		await process_frame
	var taken := Time.get_ticks_usec() - began
	crowd.process_mode = Node.PROCESS_MODE_DISABLED
	return taken / 1000.0 / FRAMES
