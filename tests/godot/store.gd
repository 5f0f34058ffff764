## Saves resources and scenes in a folder, and edits scenes as the editor would.
extends RefCounted

var folder: String
var _names := 0


func _init(of_folder: String) -> void:
	folder = of_folder
	DirAccess.make_dir_recursive_absolute(folder)


static func write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


## No two are alike.
func new_name(stem: String) -> String:
	_names += 1
	return "%s%d" % [stem, _names]


func new_path(stem: String, extension: String) -> String:
	return folder.path_join(new_name(stem) + extension)


## Gives what Godot loads from the new file.
func save(resource: Resource, path: String) -> Resource:
	var error := ResourceSaver.save(resource, path)
	assert(error == OK)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


## Frees the nodes.
func save_scene(root: Node, path: String) -> PackedScene:
	var scene := PackedScene.new()
	var error := scene.pack(root)
	assert(error == OK)
	root.free()
	return save(scene, path)


## Makes the node a child of `parent` in the scene that `root` is the root of.
func add(node: Node, parent: Node, root: Node) -> Node:
	node.name = new_name(node.get_class())
	parent.add_child(node)
	node.owner = root
	return node


static func instance(scene: PackedScene) -> Node:
	return scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)


## The root of a new inherited scene. A script cannot ask for one, so it opens the shortest file that is one.
func inherit(base: PackedScene) -> Node:
	var path := new_path("empty", ".tscn")
	write(path, """[gd_scene format=3]
[ext_resource type="PackedScene" path="%s" id="1"]
[node name="Heir" instance=ExtResource("1")]
""" % base.resource_path)
	var empty: PackedScene = load(path)
	DirAccess.remove_absolute(path)
	return empty.instantiate(PackedScene.GEN_EDIT_STATE_MAIN)


## Moves a scene or a .tres that `user` names, and leaves it to be found by its uid alone. Only the editor gives out
## uids and keeps track of them, so this does both.
func move(path: String, user: String) -> void:
	var id := ResourceUID.create_id()
	var new_place := new_path("moved", "." + path.get_extension())
	DirAccess.rename_absolute(path, new_place)
	ResourceSaver.set_uid(new_place, id)
	ResourceUID.add_id(id, new_place)
	var by_path := 'path="%s"' % path
	var by_both := 'uid="%s" %s' % [ResourceUID.id_to_text(id), by_path]
	write(user, FileAccess.get_file_as_string(user).replace(by_path, by_both))
