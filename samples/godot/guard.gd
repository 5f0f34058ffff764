class_name Guard
extends CharacterBody2D
## The body and the senses of a guard. What it does with them is in ai/guard.fsm.json.

const COLORS := {"Attack": Color.YELLOW, "Stunned": Color.GRAY}

var facing := -1.0

@onready var agent: MazekitAgent = $MazekitAgent
@onready var hero: Hero = get_parent().get_node("Hero")


func _ready() -> void:
	agent.state_entered.connect(func(state: String) -> void: modulate = COLORS.get(state, Color.WHITE))


# The agent is a child, so it ticks after this.
func _physics_process(delta: float) -> void:
	velocity += get_gravity() * delta
	move_and_slide()
	$Sprite2D.flip_h = facing < 0.0

	var offset := hero.position - position
	agent.set_input("distance", offset.length())
	if hero.velocity.y > 0.0 and absf(offset.x) < 8.0 and offset.y > -16.0 and offset.y < -8.0:
		agent.send("stomped")


# These are the brain's leaves. Each argument is the property of that name.


func walk(speed: float) -> MazekitAgent.Status:
	var step := Vector2(facing * 10.0, 0.0)
	var is_blocked := test_move(transform, step) or not test_move(transform.translated(step), Vector2.DOWN * 4.0)
	velocity.x = 0.0 if is_blocked else facing * speed
	return MazekitAgent.Status.FAILURE if is_blocked else MazekitAgent.Status.RUNNING


func walk_stop() -> void:
	velocity.x = 0.0


func turn() -> void:
	facing = -facing


func face_hero() -> void:
	facing = -1.0 if hero.position.x < position.x else 1.0


func strike(reach: float) -> bool:
	var hits := position.distance_to(hero.position) < reach
	if hits:
		hero.struck.emit()
	return hits
