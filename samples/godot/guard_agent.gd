@tool
extends MazekitAgent
## An agent that saves its last seconds when you press F9.


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and event.keycode == KEY_F9 and not Engine.is_editor_hint():
		save_recording("user://%s.recording" % get_parent().name)
