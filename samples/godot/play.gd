extends Node
## One game for mazekit-sim. The addon has seeded, and frees this node and all that it made afterwards.

const MOST_SECONDS = 30.0

var _outcome := ""


func play(level: String, settings: Dictionary) -> Dictionary:
	var game: Game = preload("game.tscn").instantiate()
	game.first_room = "res://rooms/%s.tscn" % level
	game.hearts = settings.get("hearts", game.hearts)
	game.ended.connect(func(outcome: String) -> void: _outcome = outcome)
	var bot := Bot.new()
	bot.game = game
	add_child(bot)
	add_child(game)

	var seconds := 0.0
	while _outcome.is_empty() and seconds < MOST_SECONDS:
		await get_tree().physics_frame
		seconds += get_physics_process_delta_time()
	return {"outcome": _outcome if _outcome else "timeout", "seconds": seconds, "hearts": game.hearts}
