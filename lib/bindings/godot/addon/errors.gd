@tool
extends RefCounted
## How the addon reports a mistake.

## In a worker, a game that has had one gives no result.
static var has_failed := false


static func is_worker() -> bool:
	return OS.get_environment("MAZEKIT_WORKER") == "1" and not Engine.is_editor_hint()


static func report(message: String) -> void:
	push_error("mazekit: " + message)
	has_failed = true
	if is_worker():
		(Engine.get_main_loop() as SceneTree).quit(1)
