@tool
extends RefCounted
## One run of the addon's own mazekit-tree. It needs the project's folder, so an exported game has none.

const PLUGINS_SETTING := "mazekit/run_plugins"
const OWNER_MAY_RUN := FileAccess.UNIX_EXECUTE_OWNER

## Empty if the brain has errors.
var bytes := PackedByteArray()
var findings := ""
## The files that the brain was made from.
var sources := PackedStringArray()


func _init(path: String) -> void:
	# Several workers may compile at once.
	var output := ProjectSettings.globalize_path("res://.godot/mazekit-%d.brain" % OS.get_process_id())
	var arguments := ["compile", ProjectSettings.globalize_path(path), "-o", output, "--list-sources"]
	if ProjectSettings.get_setting(PLUGINS_SETTING, false):
		arguments.append("--plugins")
	if _run(arguments):
		bytes = FileAccess.get_file_as_bytes(output)
		DirAccess.remove_absolute(output)
	elif findings.is_empty():
		findings = "%s could not be run" % _program()


func _program() -> String:
	var folder: String = get_script().resource_path.get_base_dir()
	var file := "windows/mazekit-tree.exe" if OS.get_name() == "Windows" else "linux/mazekit-tree"
	return ProjectSettings.globalize_path(folder.path_join("bin").path_join(file))


## OS.execute() would hand the paths to a shell.
func _run(arguments: PackedStringArray) -> bool:
	var program := _program()
	if OS.get_name() != "Windows" and not FileAccess.get_unix_permissions(program) & OWNER_MAY_RUN:
		# Godot forgets this when it unpacks a zip.
		FileAccess.set_unix_permissions(program, FileAccess.get_unix_permissions(program) | OWNER_MAY_RUN)
	var child := OS.execute_with_pipe(program, arguments, false)
	if child.is_empty():
		return false
	var printed := PackedByteArray()
	var said := PackedByteArray()
	var is_running := true
	while is_running:
		OS.delay_usec(500)
		is_running = OS.is_process_running(child.pid)
		printed += _drain(child.stdio)
		said += _drain(child.stderr)
	sources = printed.get_string_from_utf8().split("\n", false)
	findings = said.get_string_from_utf8().replace(ProjectSettings.globalize_path("res://"), "res://").strip_edges()
	return OS.get_process_exit_code(child.pid) == 0


func _drain(pipe: FileAccess) -> PackedByteArray:
	var all := PackedByteArray()
	var more := pipe.get_buffer(4096)
	while not more.is_empty():
		all += more
		more = pipe.get_buffer(4096)
	return all
