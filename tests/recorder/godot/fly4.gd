# Flies one rigid body for each shot of job.json, and prints x, y, vx, vy and spin after each step.
extends Node

var job
var flat
var stage
var body
var rows = []
var flights = []


func _ready():
	job = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	flat = job.options.dimensions == 2
	Engine.physics_ticks_per_second = roundi(1 / job.shots[0].dt)


func _physics_process(delta):
	if flights.size() == job.shots.size():
		return
	var shot = job.shots[flights.size()]
	if body == null:
		Engine.physics_ticks_per_second = roundi(1 / shot.dt)
		if absf(delta - shot.dt) > 1e-9:
			return  # The new rate starts with the next frame.
		launch(shot)
	var spin = body.angular_velocity if flat else body.angular_velocity.z
	rows.append([body.position.x, body.position.y, body.linear_velocity.x, body.linear_velocity.y, spin])
	if rows.size() > shot.steps:
		flights.append(rows)
		rows = []
		body = null
		stage.queue_free()
		if flights.size() == job.shots.size():
			print("FLIGHTS ", JSON.stringify(flights, "", false, true))
			get_tree().quit()


func launch(shot):
	stage = SubViewport.new()
	stage.own_world_3d = true
	add_child(stage)
	var server = PhysicsServer2D if flat else PhysicsServer3D
	var space = stage.find_world_2d().space if flat else stage.find_world_3d().space
	server.area_set_param(space, server.AREA_PARAM_GRAVITY, vec(shot.gravity).length())
	server.area_set_param(space, server.AREA_PARAM_GRAVITY_VECTOR, vec(shot.gravity).normalized())
	if shot.slop != null and job.options.get("backend") != "Jolt Physics":
		server.space_set_param(space, server.SPACE_PARAM_CONTACT_MAX_ALLOWED_PENETRATION, shot.slop)
	for solid in shot.solids:
		# Godot adds the two bounces.
		var wall = shaped(StaticBody2D.new() if flat else StaticBody3D.new(), solid, 0, shot.friction)
		var angle = solid.get("angle", 0.0)
		wall.position = vec(solid.at)
		wall.rotation = angle if flat else Vector3(0, 0, angle)
		stage.add_child(wall)
	body = shaped(RigidBody2D.new() if flat else RigidBody3D.new(), shot, shot.restitution, shot.friction)
	body.mass = shot.mass
	body.can_sleep = shot.may_sleep
	body.linear_damp = shot.drag
	if shot.may_sleep:
		body.linear_damp_mode = body.DAMP_MODE_REPLACE  # So that the speed holds.
	if shot.angular_drag != null:
		body.angular_damp_mode = body.DAMP_MODE_REPLACE
		body.angular_damp = shot.angular_drag
	body.position = vec(shot.origin)
	stage.add_child(body)
	body.linear_velocity = vec(shot.velocity)
	body.constant_force = vec(shot.force)


func shaped(node, solid, bounce, friction):
	var collider = CollisionShape2D.new() if flat else CollisionShape3D.new()
	if solid.has("radius"):
		collider.shape = CircleShape2D.new() if flat else SphereShape3D.new()
		collider.shape.radius = solid.radius
	else:
		collider.shape = RectangleShape2D.new() if flat else BoxShape3D.new()
		collider.shape.size = vec(solid.size) if flat else Vector3(solid.size[0], solid.size[1], 20)
	node.add_child(collider)
	var material = PhysicsMaterial.new()
	material.bounce = bounce
	material.friction = friction
	node.physics_material_override = material
	return node


func vec(parts):
	return Vector2(parts[0], parts[1]) if flat else Vector3(parts[0], parts[1], 0)
