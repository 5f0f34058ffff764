## Each public function writes one level of a family, with the files that it needs, and gives its path.
extends RefCounted

const Dice := preload("dice.gd")
const Store := preload("store.gd")
const Things := preload("things.gd")
const TileSets := preload("tile_sets.gd")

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


## Square tiles in each stored form, some in a room that is instanced, and scenes that are tiles.
func tiles() -> String:
	var tile_set := _new_tile_set()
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
		_add_layer(tile_set, _scattered(3), _root).position = Dice.cell(5) * tile_set.tile_size
	if Dice.one_in(2):
		var room := Node2D.new()
		room.name = "Room"
		_add_layer(tile_set, _scattered(2), room)
		var scene := _store.save_scene(room, _store.new_path("room", ".tscn"))
		for i: int in 2:
			var copy: Node2D = _store.add(Store.instance(scene), _root, _root)
			copy.position = Vector2i(20 * (i + 1), randi_range(-9, 9)) * tile_set.tile_size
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
		var marker: Node2D = _store.add(Marker2D.new(), _root, _root)
		marker.add_to_group("thing", true)
		marker.position = layer.map_to_local(cells.pick_random()) + Dice.vector(0.2) * Vector2(tile_set.tile_size)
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
	var mover := _add_follower(holder) if _number % 2 == 0 else _add_animated(holder)
	var platform := _things.add_body("AnimatableBody2D", mover, _root)
	if mover is not PathFollow2D and Dice.one_in(2):
		platform.position = Dice.vector(30)
	return _save()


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


func _add_follower(parent: Node) -> Node2D:
	var path: Path2D = _store.add(Path2D.new(), parent, _root)
	Dice.place(path)
	path.curve = Curve2D.new()
	var bend := 0.0 if Dice.one_in(2) else 20.0
	for i: int in randi_range(2, 4):
		var handle := Vector2(bend, randf_range(-bend, bend))
		path.curve.add_point(Vector2(80 * i, 0) + Dice.vector(15), -handle, handle)
	var follower: PathFollow2D = _store.add(PathFollow2D.new(), path, _root)
	follower.rotates = false
	follower.loop = false
	follower.position = path.curve.get_point_position(0)
	return follower


func _add_animated(parent: Node) -> Node2D:
	var mover: Node2D = _store.add(Node2D.new(), parent, _root)
	Dice.place(mover)
	var animation := Animation.new()
	var track := animation.add_track(Animation.TYPE_VALUE)
	var axis: String = ["", ":x", ":y"].pick_random()
	var count := randi_range(2, 4)
	animation.length = count - 1
	animation.track_set_path(track, "%s:position%s" % [mover.name, axis])
	for time: int in count:
		var place := mover.position + Dice.vector(60 if time > 0 else 0)
		animation.track_insert_key(track, time, {"": place, ":x": place.x, ":y": place.y}[axis])
	var library := AnimationLibrary.new()
	library.add_animation("move", animation)
	var player: AnimationPlayer = _store.add(AnimationPlayer.new(), parent, _root)
	player.add_animation_library("", library)
	player.autoplay = "move"
	return mover
