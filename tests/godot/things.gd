## Makes random nodes and scenes. Those in the group "thing" are the ones that the legend matches.
extends RefCounted

const Dice := preload("dice.gd")
const Store := preload("store.gd")

const BODIES: Array[String] = ["StaticBody2D", "AnimatableBody2D", "CharacterBody2D", "Area2D"]

## By name: the rest of a declaration, and a value that a scene may set instead.
const EXPORTS: Dictionary[String, Array] = {
	"speed": [": float = -1_0.5 # a comment", 3.25],
	"lives": [" := 0x1F", 4],
	"label": [" = \"a # \\\"b\\\"\"", "other"],
	"locked": [": bool = true", false],
	"key": [": StringName = &'red'", &"blue"],
	"gold": [": int = 3:\n\tset(value):\n\t\tgold = value", 0],
}

var _store: Store
## Those made so far, which later ones may instance or inherit.
var _scenes: Array[PackedScene] = []


func _init(store: Store) -> void:
	_store = store


## It may instance, or inherit from, those that were made before it.
func add_scene() -> PackedScene:
	var root: Node
	if not _scenes.is_empty() and Dice.one_in(3):
		root = _store.inherit(_scenes.pick_random())
		_override_all(root, root)
	else:
		root = _new_node()
		root.name = "Root"
		_equip(root, root)
	grow(root, root, 2)
	_scenes.append(_store.save_scene(root, _store.new_path("part", ".tscn")))
	return _scenes.back()


## Adds `count` nodes or instances, each to `top` or to one of the others.
func grow(top: Node, root: Node, count: int) -> void:
	var parents: Array[Node] = [top]
	for i: int in count:
		var parent: Node = parents.pick_random()
		var node: Node
		if not _scenes.is_empty() and Dice.one_in(2):
			node = _store.add(Store.instance(_scenes.pick_random()), parent, root)
			_override(node)
			if Dice.one_in(2):
				root.set_editable_instance(node, true)
				parents.append_array(_override_all(node, node))
		else:
			node = _store.add(_new_node(), parent, root)
			_equip(node, root)
		if Dice.one_in(3):
			parent.move_child(node, 0)
		parents.append(node)


## A thing with one shape.
func add_body(type: String, parent: Node, root: Node) -> Node2D:
	var body := _store.add(ClassDB.instantiate(type), parent, root)
	body.add_to_group("thing", true)
	var holder: CollisionShape2D = _store.add(CollisionShape2D.new(), body, root)
	holder.shape = RectangleShape2D.new()
	return body


func _new_node() -> Node:
	return ClassDB.instantiate((BODIES + ["Node2D", "Node2D", "Marker2D", "Node"]).pick_random())


func _equip(node: Node, root: Node) -> void:
	if node is not Node2D:
		return
	if Dice.one_in(3):
		node.set_script(_new_script(node.get_class()))
	if node is CollisionObject2D:
		node.set("collision_mask", 0)  # Godot warns when two hollow shapes meet
		for i: int in randi_range(0, 2):
			_add_shape(node, root).set("one_way_collision", Dice.one_in(2))
	_override(node)


## Changes the nodes that the scene of `top` declares, and gives those that can take children.
func _override_all(top: Node, declarer: Node) -> Array[Node]:
	var parents: Array[Node] = []
	for node: Node in top.find_children("*"):
		if node.owner != declarer:
			continue
		if Dice.one_in(2):
			_override(node)
		if node is not CollisionShape2D and node is not CollisionPolygon2D:
			parents.append(node)
	return parents


func _override(node: Node) -> void:
	if node is not Node2D:
		return
	Dice.place(node)
	if node is CollisionShape2D or node is CollisionPolygon2D:
		node.set("disabled", Dice.one_in(5))
		if node is CollisionShape2D:
			node.set("shape", _new_shape())
		return
	node.set("top_level", Dice.one_in(8))
	node.set("visible", not Dice.one_in(8))
	for group: String in ["thing", "red things", "loot"]:
		if Dice.one_in(2):
			node.add_to_group(group, true)
	for key: String in EXPORTS:
		if key in node and Dice.one_in(3):
			node.set(key, EXPORTS[key][1])


func _add_shape(body: Node, root: Node) -> Node:
	if not Dice.one_in(4):
		var holder := _store.add(CollisionShape2D.new(), body, root)
		_override(holder)
		return holder
	var polygon: CollisionPolygon2D = _store.add(CollisionPolygon2D.new(), body, root)
	polygon.polygon = Dice.star(Dice.vector(9), 20)
	if Dice.one_in(3):
		polygon.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	_override(polygon)
	return polygon


func _new_shape() -> Shape2D:
	var radius := randf_range(2, 12)
	var values: Dictionary[String, Dictionary] = {
		"RectangleShape2D": {"size": Dice.vector(30).abs() + Vector2.ONE},
		"CircleShape2D": {"radius": radius},
		"CapsuleShape2D": {"radius": radius, "height": radius * randf_range(2, 5)},
		"SegmentShape2D": {"a": Dice.vector(20), "b": Dice.vector(20)},
		"SeparationRayShape2D": {"length": radius * 2},
		"ConvexPolygonShape2D": {"points": Geometry2D.convex_hull(Dice.star(Vector2.ZERO, 20)).slice(1)},
		"ConcavePolygonShape2D": {"segments": Dice.star(Vector2.ZERO, 20).slice(0, 4)},
	}
	var type: String = values.keys().pick_random()
	var shape: Shape2D = ClassDB.instantiate(type)
	for key: String in values[type]:
		if type.contains("Polygon") or not Dice.one_in(4):
			shape.set(key, values[type][key])
	return _store.save(shape, _store.new_path("shape", ".tres")) if Dice.one_in(5) else shape


## It may extend another, which has half of the exports.
func _new_script(type: String) -> Script:
	var keys := EXPORTS.keys()
	if Dice.one_in(2):
		return _save_script(type, keys)
	var base := _save_script(type, keys.slice(0, 3))
	return _save_script('"%s"' % base.resource_path, keys.slice(3))


func _save_script(base: String, keys: Array) -> Script:
	var lines: Array[String] = ["extends " + base]
	if Dice.one_in(2):
		lines.insert(randi_range(0, 1), "class_name " + _store.new_name("Class"))
	for key: String in keys:
		lines.append(["@export var ", "@export\nvar "].pick_random() + key + EXPORTS[key][0])
	var path := _store.new_path("script", ".gd")
	Store.write(path, "\n".join(lines) + "\n")
	return load(path)
