## Makes random tile sets, and paints with them.
extends RefCounted

const Dice := preload("dice.gd")
const Store := preload("store.gd")

const CUSTOM_DATA: Dictionary[String, Array] = {
	"kind": ["ladder", "a \"quoted\"\nline\\", "é"],
	"damage": [-3, 7],
	"slip": [0.25, 1.5e-7],
	"wet": [true],
}

## A picture can be loaded only once the editor has imported it, or while it is in memory.
static var _pictures: Array[Texture2D] = []

var _store: Store


func _init(store: Store) -> void:
	_store = store


func make(tile_size: Vector2i) -> TileSet:
	var tile_set := TileSet.new()
	tile_set.tile_size = tile_size
	for i: int in 2:
		tile_set.add_physics_layer()
		tile_set.add_terrain_set()
		for terrain: int in 2:
			tile_set.add_terrain(i)
			tile_set.set_terrain_name(i, terrain, _store.new_name("terrain "))
	for key: String in CUSTOM_DATA:
		var layer := tile_set.get_custom_data_layers_count()
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(layer, key)
		tile_set.set_custom_data_layer_type(layer, typeof(CUSTOM_DATA[key][0]))
	for id: int in [randi_range(0, 2), randi_range(3, 300)]:
		_add_atlas(tile_set, id)
	return tile_set


## Gives `set_cell` a cell, a source's id, a place in its atlas and an alternative, for each of the cells.
static func paint(tile_set: TileSet, cells: Array[Vector2i], set_cell: Callable) -> void:
	for cell: Vector2i in cells:
		var id := tile_set.get_source_id(randi() % tile_set.get_source_count())
		var source := tile_set.get_source(id)
		var tile := source.get_tile_id(randi() % source.get_tiles_count())
		var alternative := source.get_alternative_tile_id(tile, randi() % source.get_alternative_tiles_count(tile))
		alternative |= randi_range(0, 7) * TileSetAtlasSource.TRANSFORM_FLIP_H
		set_cell.call(cell, id, tile, alternative)


func _add_atlas(tile_set: TileSet, id: int) -> void:
	var atlas := TileSetAtlasSource.new()
	tile_set.add_source(atlas, id)
	if Dice.one_in(2):
		atlas.resource_name = _store.new_name("atlas ")
	atlas.texture_region_size = tile_set.tile_size
	if Dice.one_in(2):
		atlas.margins = Dice.cell(9).abs()
		atlas.separation = Dice.cell(3).abs()
	atlas.texture = _picture(tile_set.tile_size * 4 + Dice.cell(40).abs())
	for attempt: int in 6:
		var tile := Dice.cell(3).abs() if attempt > 0 else Vector2i(0, 1)
		var size := Vector2i(2, randi_range(1, 2)) if Dice.one_in(4) else Vector2i.ONE
		if not atlas.has_room_for_tile(tile, size, 0, Vector2i.ZERO, 1):
			continue
		atlas.create_tile(tile, size)
		_describe(atlas.get_tile_data(tile, 0), tile_set.tile_size * size)
		if Dice.one_in(2):
			var data := atlas.get_tile_data(tile, atlas.create_alternative_tile(tile, randi_range(1, 9)))
			data.flip_h = Dice.one_in(2)
			data.flip_v = Dice.one_in(2)
			data.transpose = Dice.one_in(2)
			_describe(data, tile_set.tile_size * size)


func _picture(size: Vector2i) -> Texture2D:
	if Dice.one_in(4):
		var placeholder := PlaceholderTexture2D.new()
		placeholder.size = size
		return placeholder
	var path := _store.new_path("picture", [".png", ".webp", ".svg"].pick_random())
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGB8)
	match path.get_extension():
		"png":
			image.save_png(path)
		"webp":
			image.save_webp(path, Dice.one_in(2))
		"svg":
			Store.write(path, '<svg viewBox="0 0 %d %d"><rect width="1" height="1"/></svg>' % [size.x, size.y])
			image.load_svg_from_buffer(FileAccess.get_file_as_bytes(path))
	var picture := ImageTexture.create_from_image(image)
	picture.take_over_path(path)
	_pictures.append(picture)
	return picture


func _describe(data: TileData, size: Vector2) -> void:
	for key: String in CUSTOM_DATA:
		if Dice.one_in(2):
			data.set_custom_data(key, CUSTOM_DATA[key].pick_random())
	if Dice.one_in(2):
		data.terrain_set = randi_range(0, 1)
		data.terrain = randi_range(-1, 1)
	if Dice.one_in(4):
		data.texture_origin = Dice.cell(4)
	var is_one_way := Dice.one_in(3)
	for polygon: PackedVector2Array in _polygons(size / 2):
		var layer := randi_range(0, 1)
		var index := data.get_collision_polygons_count(layer)
		data.add_collision_polygon(layer)
		data.set_collision_polygon_points(layer, index, polygon)
		data.set_collision_polygon_one_way(layer, index, is_one_way)


## They never touch, since Godot would merge them.
static func _polygons(half: Vector2) -> Array[PackedVector2Array]:
	var radius := minf(half.x, half.y)
	match randi() % 4:
		0:
			return [PackedVector2Array([-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)])]
		1:
			return [Dice.star(Dice.vector(4), radius)]
		2:
			return [Dice.star(-half / 2, radius / 2), Dice.star(half / 2, radius / 2)]
	return []
