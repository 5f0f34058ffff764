@tool
extends EditorPlugin
## Keeps the project's brains compiled in the editor, and adds the worker, the settings and the step of an export.

const Compiler := preload("compiler.gd")
const Export := preload("export.gd")
const ProjectBrains := preload("project_brains.gd")
const Worker := preload("worker.gd")
const AUTOLOAD := "MazekitWorker"

var _export := Export.new()


func _enable_plugin() -> void:
	add_autoload_singleton(AUTOLOAD, get_script().resource_path.get_base_dir().path_join("worker.gd"))


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)


func _enter_tree() -> void:
	_add_setting(Worker.PLAY_SETTING, Worker.DEFAULT_PLAY, PROPERTY_HINT_FILE)
	_add_setting(Compiler.PLUGINS_SETTING, false, PROPERTY_HINT_NONE)
	add_export_plugin(_export)
	EditorInterface.get_resource_filesystem().sources_changed.connect(_refresh.unbind(1))
	resource_saved.connect(_refresh.unbind(1))


func _exit_tree() -> void:
	remove_export_plugin(_export)


func _refresh() -> void:
	ProjectBrains.refresh()


func _add_setting(setting: String, default: Variant, hint: PropertyHint) -> void:
	if not ProjectSettings.has_setting(setting):
		ProjectSettings.set_setting(setting, default)
	ProjectSettings.set_initial_value(setting, default)
	ProjectSettings.set_as_basic(setting, true)
	ProjectSettings.add_property_info({"name": setting, "type": typeof(default), "hint": hint})
