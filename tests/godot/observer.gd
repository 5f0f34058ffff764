## Says what a running level holds, in global pixels. The shapes are those that the physics has been given.
extends RefCounted

var _level: Node
## Those of TileMaps too.
var _layers: Array[TileMapLayer] = []
## The layer that numbers the level's cells.
var _grid: TileMapLayer
## They are held back until each thing has been seen where it was saved.
var _autoplays: Dictionary[AnimationPlayer, StringName] = {}


func _init(level: Node) -> void:
	_level = level


## Runs the level under `parent`.
func observe(parent: Node) -> Dictionary:
	for player: AnimationPlayer in _level.find_children("*", "AnimationPlayer"):
		_autoplays[player] = player.autoplay
		player.autoplay = ""
	parent.add_child(_level)
	_find_layers(_level)
	var things := _find_things().map(_describe_thing)
	for i: int in 2:
		await _level.get_tree().physics_frame
	var shapes := _shapes_of_cells()
	_choose_grid(shapes.keys())
	var cells: Array[Dictionary] = []
	for layer: TileMapLayer in _layers:
		for cell: Vector2i in layer.get_used_cells():
			if layer.get_cell_tile_data(cell) != null:
				cells.append(_describe_cell(layer, cell, shapes.get([layer, cell], [])))
	for thing: Dictionary in things:
		thing.cell = _cell_at(Vector2(thing.position[0], thing.position[1]))
	var centres := [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1)].map(
			func(cell: Vector2i) -> Vector2: return _grid.to_global(_grid.map_to_local(cell)))
	return {"centres": centres.map(_pair), "cells": cells, "things": things}


## It is the one with the most cells that collide, and then with the most cells.
func _choose_grid(colliding: Array) -> void:
	var most := [0, 0]
	for layer: TileMapLayer in _layers:
		var own := colliding.filter(func(key: Array) -> bool: return key[0] == layer)
		var counts := [own.size(), layer.get_used_cells().size()]
		if counts > most:
			most = counts
			_grid = layer


func _find_layers(node: Node) -> void:
	if node is TileMapLayer:
		node.physics_quadrant_size = 1  # so that each cell has bodies of its own
		node.update_internals()
		_layers.append(node)
	for child: Node in node.get_children(true):
		_find_layers(child)


## An instance that is a thing hides the nodes of its own scene.
func _find_things() -> Array[Node]:
	var things: Array[Node] = []
	for node: Node in _level.get_tree().get_nodes_in_group("thing"):
		var declarer := node.owner
		while declarer != null and declarer != _level and not declarer.is_in_group("thing"):
			declarer = declarer.owner
		if declarer == null or declarer == _level:
			things.append(node)
	return things


static func _pair(vector: Vector2) -> Array[float]:
	return [vector.x, vector.y]


static func _whole_pair(cell: Vector2i) -> Array[int]:
	return [cell.x, cell.y]


static func _shape(corners: PackedVector2Array, is_closed: bool) -> Dictionary:
	return {"corners": Array(corners).map(_pair), "closed": is_closed}


func _cell_at(position: Vector2) -> Array[int]:
	return _whole_pair(_grid.local_to_map(_grid.to_local(position)))


func _describe_cell(layer: TileMapLayer, cell: Vector2i, shapes: Array) -> Dictionary:
	var tile_set := layer.tile_set
	var atlas: TileSetAtlasSource = tile_set.get_source(layer.get_cell_source_id(cell))
	var tile := layer.get_cell_atlas_coords(cell)
	var data := layer.get_cell_tile_data(cell)
	var values := {
		"layer": layer.name,
		"class": tile_set.get_terrain_name(data.terrain_set, data.terrain) if data.terrain >= 0 else "",
		"tileset": atlas.resource_name if atlas.resource_name else _stem(atlas.texture),
		"tile": tile.y * atlas.get_atlas_grid_size().x + tile.x,
		"collides": not shapes.is_empty(),
		"one_way": false,
	}
	for i: int in tile_set.get_physics_layers_count():
		if values.collides and data.get_collision_polygons_count(i) > 0:
			values.one_way = data.is_collision_polygon_one_way(i, 0)
	for i: int in tile_set.get_custom_data_layers_count():
		values["prop." + tile_set.get_custom_data_layer_name(i)] = data.get_custom_data_by_layer_id(i)
	var used := layer.get_surrounding_cells(cell).filter(
			func(other: Vector2i) -> bool: return layer.get_cell_source_id(other) >= 0)
	return {
		"centre": _pair(layer.to_global(layer.map_to_local(cell))),
		"cell": _cell_at(layer.to_global(layer.map_to_local(cell))),
		"neighbours": used.map(_whole_pair),
		"values": values,
		"shapes": shapes,
	}


## The name of its file, if it has one to itself.
static func _stem(resource: Resource) -> String:
	return "" if resource.is_built_in() else resource.resource_path.get_file().get_basename()


## By layer and cell.
func _shapes_of_cells() -> Dictionary[Array, Array]:
	var everywhere := CircleShape2D.new()
	everywhere.radius = 10000
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = everywhere
	var shapes: Dictionary[Array, Array] = {}
	for hit: Dictionary in _layers[0].get_world_2d().direct_space_state.intersect_shape(query, 2000):
		var body: RID = hit.rid
		for layer: TileMapLayer in _layers:
			if not layer.has_body_rid(body):
				continue
			var placed: Transform2D = PhysicsServer2D.body_get_state(body, PhysicsServer2D.BODY_STATE_TRANSFORM)
			placed *= PhysicsServer2D.body_get_shape_transform(body, hit.shape)
			var corners: PackedVector2Array = PhysicsServer2D.shape_get_data(
					PhysicsServer2D.body_get_shape(body, hit.shape))
			shapes.get_or_add([layer, layer.get_coords_for_body_rid(body)], []).append(_shape(placed * corners, true))
	return shapes


func _describe_thing(node: Node2D) -> Dictionary:
	var shapes := _shapes_of(node)
	var collides := node is StaticBody2D and not shapes.is_empty()
	var values := {
		"class": _class_of(node),
		"visible": node.is_visible_in_tree(),
		"collides": collides,
		"one_way": collides and _owners_in_use(node).all(node.is_shape_owner_one_way_collision_enabled),
	}
	var is_tile := node.owner == null and node != _level
	if not is_tile:
		values.name = node.name
		values.layer = node.get_parent().name
	for group: String in ["red things", "loot"]:
		values["tag." + group.replace(" ", "_")] = node.is_in_group(group)
	for property: Dictionary in node.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			values["prop." + property.name] = node.get(property.name)
	return {
		"path": "" if is_tile else str(_level.get_path_to(node)),
		"position": _pair(node.global_position),
		"values": values,
		"shapes": shapes if shapes else [_shape([node.global_position], false)],
		"inner_bodies": _inner_bodies(node).map(_shapes_of),
		"track": _track_of(node).map(_pair),
	}


## Those that an instance with no shapes of its own may borrow from.
static func _inner_bodies(node: Node) -> Array[Node]:
	var has_shapes: bool = node is CollisionObject2D and not node.get_shape_owners().is_empty()
	if has_shapes or not node.scene_file_path:
		return []
	return node.find_children("*", "CollisionObject2D", true, false)


static func _owners_in_use(body: CollisionObject2D) -> Array:
	return Array(body.get_shape_owners()).filter(func(id: int) -> bool: return not body.is_shape_owner_disabled(id))


static func _shapes_of(node: Node) -> Array[Dictionary]:
	var body := node as CollisionObject2D
	var shapes: Array[Dictionary] = []
	if body == null:
		return shapes
	for id: int in _owners_in_use(body):
		var placed := body.global_transform * body.shape_owner_get_transform(id)
		for i: int in body.shape_owner_get_shape_count(id):
			shapes.append_array(_outlines(body.shape_owner_get_shape(id, i), placed))
	return shapes


static func _class_of(node: Node) -> String:
	if node.scene_file_path:
		return node.scene_file_path.get_file().get_basename()
	var script: Script = node.get_script()
	return script.get_global_name() if script != null and script.get_global_name() else node.get_class()


static func _outlines(shape: Shape2D, placed: Transform2D) -> Array[Dictionary]:
	if shape is ConvexPolygonShape2D:
		return [_shape(placed * shape.points, true)]
	if shape is SegmentShape2D:
		return [_shape([placed * shape.a, placed * shape.b], false)]
	if shape is SeparationRayShape2D:
		return [_shape([placed.origin, placed * Vector2(0, shape.length)], false)]
	if shape is ConcavePolygonShape2D:
		var segments: Array[Dictionary] = []
		for i: int in range(0, shape.segments.size(), 2):
			segments.append(_shape(placed * shape.segments.slice(i, i + 2), false))
		return segments
	# The rest are boxes, with corners that may be round.
	var radius: float = 0.0 if shape is RectangleShape2D else shape.radius
	var inner := shape.get_rect().grow(-radius).end
	var corners := PackedVector2Array()
	var steps := 16 if radius > 0 else 0
	for quarter: int in 4:
		var centre := inner * Vector2.from_angle((quarter + 0.5) * PI / 2).sign()
		for step: int in steps + 1:
			corners.append(centre + radius * Vector2.from_angle((quarter + step / 16.0) * PI / 2))
	return [_shape(placed * corners, true)]


## How far it gets from where it is, as each follower goes along its path and each animation plays.
func _track_of(node: Node2D) -> Array[Vector2]:
	const STEPS := 240
	var start := node.global_position
	var track: Array[Vector2] = []
	if node is not AnimatableBody2D:
		return track
	for follower: PathFollow2D in _level.find_children("*", "PathFollow2D"):
		for step: int in STEPS + 1:
			follower.progress_ratio = step / float(STEPS)
			for child: Node2D in follower.get_children():
				child.force_update_transform()
			track.append(node.global_position - start)
	for player: AnimationPlayer in _autoplays:
		player.play(_autoplays[player])
		for step: int in STEPS + 1:
			player.seek(player.current_animation_length * step / STEPS, true)
			track.append(node.global_position - start)
	return track
