@tool
extends EditorExportPlugin
## Puts each brain in an exported game, compiled.

const BrainFile := preload("brain_file.gd")
const ProjectBrains := preload("project_brains.gd")


func _get_name() -> String:
	return "mazekit"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	for file in ProjectBrains.refresh():
		if file.has_errors:
			get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "mazekit", file.findings)
		else:
			add_file(BrainFile.exported_path(file.path), file.bytes, false)
