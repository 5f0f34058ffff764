extends Area2D

@export_file("*.tscn") var next_room := ""
