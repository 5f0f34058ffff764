class_name Hero
extends CharacterBody2D

signal struck

const SPEED = 110.0
const JUMP_VELOCITY = -300.0


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	if Input.is_action_pressed("ui_accept") and is_on_floor():
		velocity.y = JUMP_VELOCITY
	velocity.x = Input.get_axis("ui_left", "ui_right") * SPEED
	if velocity.x != 0.0:
		$Sprite2D.flip_h = velocity.x < 0.0
	move_and_slide()
