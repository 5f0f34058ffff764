class_name Bot
extends Node
## Presses the keys as a hasty player would. It runs right, jumps at walls and pits, and dithers near guards.

const DITHERS_A_SECOND = 3.0
const LEAPS_A_SECOND = 1.5
const LEAP_LENGTH = 68.0

var game: Game
var _waiting := 0.0


func _physics_process(delta: float) -> void:
	var hero := game.hero
	var is_near := func(guard: Guard) -> bool: return guard.position.distance_to(hero.position) < 40.0
	var is_afraid := hero.is_on_floor() and get_tree().get_nodes_in_group("guards").any(is_near)
	if is_afraid and _waiting <= 0.0 and randf() < DITHERS_A_SECOND * delta:
		_waiting = randf_range(0.05, 0.5)
	_waiting -= delta

	var is_at_wall := hero.test_move(hero.transform, Vector2.RIGHT * 10.0)
	var is_at_pit := not _has_ground(4.0)
	var leaps := is_afraid and randf() < LEAPS_A_SECOND * delta and _has_ground(LEAP_LENGTH)
	_hold("ui_right", _waiting <= 0.0 or is_at_pit)
	_hold("ui_accept", is_at_wall or is_at_pit or leaps)


func _has_ground(ahead: float) -> bool:
	return game.hero.test_move(game.hero.transform.translated(Vector2.RIGHT * ahead), Vector2.DOWN * 64.0)


func _hold(action: StringName, is_held: bool) -> void:
	if is_held:
		Input.action_press(action)
	else:
		Input.action_release(action)
