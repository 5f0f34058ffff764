@tool
extends RefCounted
## Finds the project's machines and trees, in the folders that Godot's editor shows.

const BrainFile := preload("brain_file.gd")
const OTHER_FILES: Array[String] = [".test.json", ".sim.json", ".replay.json", "/owl-bt.json"]


## Compiles those that have changed, and gives them all.
static func refresh() -> Array[BrainFile]:
	var files: Array[BrainFile] = []
	for path in _paths_in(EditorInterface.get_resource_filesystem().get_filesystem(), false):
		files.append(BrainFile.at(path))
		files[-1].refresh()
	return files


## A tree needs an owl-bt.json in its folder or above it.
static func _paths_in(folder: EditorFileSystemDirectory, has_project: bool) -> PackedStringArray:
	has_project = has_project or folder.find_file_index("owl-bt.json") != -1
	var paths := PackedStringArray()
	for index in folder.get_file_count():
		var path := folder.get_file_path(index)
		if path.ends_with(".fsm.json") or has_project and _is_tree(path):
			paths.append(path)
	for index in folder.get_subdir_count():
		paths += _paths_in(folder.get_subdir(index), has_project)
	return paths


## A file that cannot be read may be one, and the compiler says what is wrong with it.
static func _is_tree(path: String) -> bool:
	if not path.ends_with(".json") or OTHER_FILES.any(func(ending: String) -> bool: return path.ends_with(ending)):
		return false
	var json := JSON.new()
	return json.parse(FileAccess.get_file_as_string(path)) != OK or json.data is Dictionary and "type" in json.data
