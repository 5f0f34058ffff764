class_name Game
extends Node
## One try for the crown, from room to room.

signal ended(outcome: String)

const BOTTOM = 240.0

@export_file("*.tscn") var first_room := "res://rooms/yard.tscn"
@export var hearts := 2

var room: Node2D
var hero: Hero


func _ready() -> void:
	_enter(first_room)
	if get_tree().current_scene == self:
		ended.connect(get_tree().reload_current_scene.unbind(1), CONNECT_DEFERRED)


func _physics_process(_delta: float) -> void:
	$Hearts.text = "Hearts: %d" % hearts
	if hero.position.y > BOTTOM:
		ended.emit("fell")


func _enter(path: String) -> void:
	if room:
		room.free()
	room = load(path).instantiate()
	add_child(room)
	hero = room.get_node("Hero")
	hero.struck.connect(_on_struck)
	for door: Area2D in get_tree().get_nodes_in_group("doors"):
		door.body_entered.connect(_enter.bind(door.next_room).unbind(1), CONNECT_DEFERRED)
	for crown: Area2D in get_tree().get_nodes_in_group("crowns"):
		crown.body_entered.connect(ended.emit.bind("won").unbind(1))


func _on_struck() -> void:
	hearts -= 1
	if hearts == 0:
		ended.emit("beaten")
