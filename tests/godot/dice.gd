## Random values, from the stream that seed() starts.
extends RefCounted


static func one_in(count: int) -> bool:
	return randi() % count == 0


static func vector(reach: float) -> Vector2:
	return Vector2(randf_range(-reach, reach), randf_range(-reach, reach))


static func cell(reach: int) -> Vector2i:
	return Vector2i(randi_range(-reach, reach), randi_range(-reach, reach))


## A polygon that does not cross itself and is seldom convex or symmetrical.
static func star(centre: Vector2, radius: float) -> PackedVector2Array:
	var count := randi_range(4, 7)
	var corners := PackedVector2Array()
	for i: int in count:
		var angle := (i + randf() / 2) * TAU / count
		corners.append(centre + Vector2.from_angle(angle) * radius * randf_range(0.4, 1))
	return corners


## Changes some of the position, rotation, scale and skew.
static func place(node: Node2D) -> void:
	if not one_in(5):
		node.position = vector(40)
	if one_in(3):
		node.rotation = randf_range(-PI, PI)
	if one_in(3):
		node.scale = Vector2([-1.0, 0.75, 1.25].pick_random(), [-0.75, 1.0, 1.25].pick_random())
	if one_in(5):
		node.skew = randf_range(-0.5, 0.5)
