extends Node

var heard := []
var sees := true
var result: Variant = MazekitAgent.Status.RUNNING
var during_swing := func() -> void: pass


func can_see() -> bool:
	return sees


func listen() -> void:
	heard.append("listen")


func swing_start(cry: String, _hit_points: int, spare := 7) -> void:
	heard.append("start %s %d" % [cry, spare])


func swing(hit_points: float) -> Variant:
	heard.append("swing %d" % hit_points)
	during_swing.call()
	return result


func swing_stop() -> void:
	heard.append("stop")
