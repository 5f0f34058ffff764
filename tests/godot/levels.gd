## Each public function writes one level of a family, with the files that it needs, and gives its path.
extends RefCounted

const Dice := preload("dice.gd")
const Store := preload("store.gd")
const Things := preload("things.gd")
const TileSets := preload("tile_sets.gd")

## Backdrops are no part of a level. The others complain where they stand alone, or switch the level off.
const LEFT_OUT: Array[String] = [
	"Parallax2D", "ParallaxBackground", "ParallaxLayer", "MissingNode", "Bone2D", "ShapeCast2D",
	"VisibleOnScreenEnabler2D",
]

var _number: int
var _path: String
var _store: Store
var _things: Things
var _root := Node2D.new()


## `number` is the level's in its family.
func _init(folder: String, number: int) -> void:
	_number = number
	_path = folder.path_join("level.tscn")
	_store = Store.new(folder)
	_things = Things.new(_store)
	_root.name = "Level"


## Square and diamond tiles in each stored form, some in a room that is instanced, and scenes that are tiles.
func tiles() -> String:
	var tile_set := _new_tile_set()
	if _number % 4 == 3:
		tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
		tile_set.tile_layout = [TileSet.TILE_LAYOUT_DIAMOND_DOWN, TileSet.TILE_LAYOUT_DIAMOND_RIGHT].pick_random()
		tile_set.tile_offset_axis = randi_range(0, 1) as TileSet.TileOffsetAxis
	if Dice.one_in(2):
		_add_scene_tiles(tile_set)
	if Dice.one_in(2):
		tile_set = _store.save(tile_set, _store.new_path("tiles", ".tres"))
	_shift_root()
	# Godot writes a scene's tile_map_data as numbers only while no layer has more than five cells.
	var count := 5 if _number % 3 == 2 else 40
	if _number % 3 == 0:
		_add_tile_map(tile_set, _root)
	else:
		_add_layer(tile_set, _scattered(count), _root)
		var other := _add_layer(tile_set, _scattered(3), _root)
		other.position = Vector2(Dice.cell(5) * tile_set.tile_size) + Dice.vector(randi_range(0, 1) * 3)
		other.collision_enabled = not Dice.one_in(4)
	if Dice.one_in(2):
		var room := Node2D.new()
		room.name = "Room"
		_add_layer(tile_set, _scattered(2), room)
		var scene := _store.save_scene(room, _store.new_path("room", ".tscn"))
		for i: int in 2:
			var copy: Node2D = _store.add(Store.instance(scene), _root, _root)
			copy.position = Vector2i(20 * (i + 1), randi_range(-9, 9)) * tile_set.tile_size
	return _save()


## Besides the layer that gives the grid, one that is turned, scaled or mirrored.
func turned() -> String:
	var tile_set := _new_tile_set()
	_add_layer(tile_set, _scattered(60), _root)
	var layer := _add_layer(tile_set, _scattered(6), _root)
	while layer.transform.x == Vector2.RIGHT:
		Dice.place(layer)
	return _save()


## The first 48 have each shape of tile with each layout and offset axis.
@warning_ignore("integer_division")
func grids() -> String:
	var tile_set := _new_tile_set()
	tile_set.tile_shape = _number % 4 as TileSet.TileShape
	tile_set.tile_offset_axis = _number / 4 % 2 as TileSet.TileOffsetAxis
	tile_set.tile_layout = _number / 8 % 6 as TileSet.TileLayout
	_shift_root()
	var cells := _scattered(60)
	var layer := _add_layer(tile_set, cells, _root)
	for i: int in 6:
		_add_marker(_root, layer.map_to_local(cells.pick_random()) + Dice.vector(0.2) * Vector2(tile_set.tile_size))
	return _save()


## A tree of nodes, instances and inherited scenes. The level itself may inherit too.
func nodes() -> String:
	_shift_root()
	_add_ground()
	for i: int in 4:
		_things.add_scene()
	_things.grow(_root, _root, 8)
	if Dice.one_in(3):
		_root = _store.inherit(_store.save_scene(_root, _store.new_path("base", ".tscn")))
		_things.grow(_root, _root, 3)
	return _save()


## A marker under a node of each of Godot's classes, which may or may not hand on its parent's place.
func classes() -> String:
	_root.position = Vector2(50, 70)
	_add_ground()
	for type: String in ClassDB.get_inheriters_from_class("Node"):
		if not _is_tried(type):
			continue
		var node := _store.add(ClassDB.instantiate(type), _root, _root)
		if node is CanvasItem:
			node.set("position", Dice.vector(40))
			node.set("rotation", randf())
			node.set("scale", Vector2(2, 0.5))
			node.set("pivot_offset", Dice.vector(9))
		_add_marker(node, Dice.vector(40))
	return _save()


## A scene and a tile set have moved since the level was saved. Another scene may have taken the old path.
func moved() -> String:
	var tile_set: TileSet = _store.save(_new_tile_set(), _store.new_path("tiles", ".tres"))
	_add_layer(tile_set, _scattered(9), _root)
	var scene := _body_scene("StaticBody2D")
	Dice.place(_store.add(Store.instance(scene), _root, _root))
	_save()
	_store.move(tile_set.resource_path, _path)
	_store.move(scene.resource_path, _path)
	if _number % 2 == 0:
		DirAccess.rename_absolute(_body_scene("Area2D").resource_path, scene.resource_path)
	return _path


## A platform that an animation moves, or that follows a path.
func tracks() -> String:
	_shift_root()
	_add_ground()
	var holder: Node2D = _store.add(Node2D.new(), _root, _root)
	Dice.place(holder)
	if _number % 2 == 0:
		_add_path(holder)
	else:
		_animate([_add_platform(holder), holder].pick_random())
	return _save()


## Of the classes that games have. Node3D and Window stand for those that extend them.
static func _is_tried(type: String) -> bool:
	if ClassDB.class_get_api_type(type) != ClassDB.API_CORE or not ClassDB.can_instantiate(type):
		return false
	var base := ClassDB.get_parent_class(type)
	return not (type in LEFT_OUT or ClassDB.is_parent_class(base, "Node3D") or ClassDB.is_parent_class(base, "Window"))


func _save() -> String:
	_store.save_scene(_root, _path)
	return _path


func _new_tile_set() -> TileSet:
	return TileSets.new(_store).make([Vector2i(16, 16), Vector2i(32, 16), Vector2i(18, 24)].pick_random())


func _shift_root() -> void:
	if Dice.one_in(2):
		_root.position = Dice.vector(100)
	if Dice.one_in(3):
		_root.scale = Vector2(2, 2)


static func _scattered(count: int) -> Array[Vector2i]:
	var centre := Dice.cell(6)
	var cells: Array[Vector2i] = []
	while cells.size() < count:
		var cell := centre + Dice.cell(4)
		if cell not in cells:
			cells.append(cell)
	return cells


func _add_marker(parent: Node, position: Vector2) -> void:
	var marker: Node2D = _store.add(Marker2D.new(), parent, _root)
	marker.add_to_group("thing", true)
	marker.position = position


func _add_ground() -> void:
	var tile_set := _new_tile_set()
	_add_layer(tile_set, _scattered(6), _root).position = Dice.vector(20)


func _add_layer(tile_set: TileSet, cells: Array[Vector2i], root: Node) -> TileMapLayer:
	var layer: TileMapLayer = _store.add(TileMapLayer.new(), root, root)
	layer.tile_set = tile_set
	TileSets.paint(tile_set, cells, layer.set_cell)
	return layer


func _add_tile_map(tile_set: TileSet, root: Node) -> void:
	var map: TileMap = _store.add(TileMap.new(), root, root)
	map.tile_set = tile_set
	for layer: int in 3:
		if layer > 0:
			map.add_layer(layer)
		map.set_layer_name(layer, _store.new_name("layer "))
		var set_cell := func(cell: Vector2i, source: int, tile: Vector2i, alternative: int) -> void:
			map.set_cell(layer, cell, source, tile, alternative)
		TileSets.paint(tile_set, _scattered(30 - 12 * layer), set_cell)


func _add_scene_tiles(tile_set: TileSet) -> void:
	var source := TileSetScenesCollectionSource.new()
	source.create_scene_tile(_body_scene("Area2D"))
	source.create_scene_tile(_body_scene("StaticBody2D"), 7)
	tile_set.add_source(source)


func _body_scene(type: String) -> PackedScene:
	var scratch := Node.new()
	var body := _things.add_body(type, scratch, scratch)
	scratch.remove_child(body)
	scratch.free()
	body.position = Dice.vector(5)
	var holder: Node2D = body.get_child(0)
	holder.owner = body
	Dice.place(holder)
	return _store.save_scene(body, _store.new_path("body", ".tscn"))


func _add_platform(parent: Node) -> Node2D:
	var platform: AnimatableBody2D = _things.add_body("AnimatableBody2D", parent, _root)
	platform.sync_to_physics = false  # or it would move only in the next frame
	Dice.place(platform)
	return platform


## With a platform that its follower carries, or moves from afar.
func _add_path(parent: Node) -> void:
	var path: Path2D = _store.add(Path2D.new(), parent, _root)
	Dice.place(path)
	path.curve = Curve2D.new()
	var bend := 0.0 if Dice.one_in(2) else 20.0
	for i: int in [2, 2, 3, 4].pick_random():
		var handle := Vector2(bend, randf_range(-bend, bend))
		path.curve.add_point(Vector2(80 * i, 0) + Dice.vector(15), -handle, handle)
	var follower: PathFollow2D = _store.add(PathFollow2D.new(), path, _root)
	follower.rotates = bend == 0 and path.curve.point_count == 2  # a track does not turn its platform
	follower.loop = false
	follower.progress = randi_range(0, 1) * 40
	if Dice.one_in(3):
		follower.h_offset = 5
		follower.v_offset = -9
	if Dice.one_in(2):
		_add_platform(follower)
	else:
		var remote: RemoteTransform2D = _store.add(RemoteTransform2D.new(), follower, _root)
		remote.position = Dice.vector(30)
		remote.remote_path = remote.get_path_to(_add_platform(parent))
	# As in the editor, the follower gets its position once it is in a tree.
	var window := (Engine.get_main_loop() as SceneTree).root
	window.add_child(_root)
	window.remove_child(_root)


func _animate(mover: Node2D) -> void:
	var animation := Animation.new()
	var axis: String = ["", ":x", ":y"].pick_random()
	var is_bezier := axis != "" and Dice.one_in(2)
	var track := animation.add_track(Animation.TYPE_BEZIER if is_bezier else Animation.TYPE_VALUE)
	animation.track_set_path(track, "%s:position%s" % [_root.get_path_to(mover), axis])
	animation.length = randi_range(2, 4)
	animation.loop_mode = randi_range(0, 2) as Animation.LoopMode
	for time: int in int(animation.length):
		var place := mover.position + Dice.vector(60)
		var value: Variant = {"": place, ":x": place.x, ":y": place.y}[axis]
		if is_bezier:
			animation.bezier_track_insert_key(track, time, value)
		else:
			animation.track_insert_key(track, time, value)
	var library := AnimationLibrary.new()
	library.add_animation("move", animation)
	var library_name: String = ["", "lifts"].pick_random()
	var player: AnimationPlayer = _store.add(AnimationPlayer.new(), _root, _root)
	player.add_animation_library(library_name, library)
	player.autoplay = library_name.path_join("move")
