# Flies the one shot of job.json, and writes x, y, vx, vy and spin after each step, as doubles.
extends SceneTree

var shot
var flat
var server
var body
var out = File.new()
var written = 0


func _initialize():
	var job = File.new()
	job.open("res://job.json", File.READ)
	shot = parse_json(job.get_as_text())
	flat = shot.dimensions == 2
	server = Physics2DServer if flat else PhysicsServer
	out.open("res://out.bin", File.WRITE)


func _iteration(_delta):
	if written > shot.steps:
		return true
	if body == null:
		launch()
		if not flat:
			return false
	if written == 0 and not flat:
		# A 3D body gets no gravity in its first tick, so the flight starts one tick later.
		server.body_set_state(body.get_rid(), server.BODY_STATE_TRANSFORM, Transform(Basis(), vec(shot.origin)))
		server.body_set_state(body.get_rid(), server.BODY_STATE_LINEAR_VELOCITY, vec(shot.velocity))
	var at = state(server.BODY_STATE_TRANSFORM).origin
	var velocity = state(server.BODY_STATE_LINEAR_VELOCITY)
	var spin = state(server.BODY_STATE_ANGULAR_VELOCITY)
	for number in [at.x, at.y, velocity.x, velocity.y, spin if flat else spin.z]:
		out.store_double(number)
	if not flat and vec(shot.force):
		body.add_central_force(vec(shot.force))
	written += 1
	if written > shot.steps:
		out.close()
		quit()
	return false


func launch():
	var space = root.world_2d.space if flat else root.world.space
	server.area_set_param(space, server.AREA_PARAM_GRAVITY, vec(shot.gravity).length())
	server.area_set_param(space, server.AREA_PARAM_GRAVITY_VECTOR, vec(shot.gravity).normalized())
	body = RigidBody2D.new() if flat else RigidBody.new()
	var collider = CollisionShape2D.new() if flat else CollisionShape.new()
	collider.shape = CircleShape2D.new() if flat else SphereShape.new()
	body.add_child(collider)
	body.mass = shot.mass
	body.can_sleep = shot.may_sleep
	body.linear_damp = shot.drag
	body.set("position" if flat else "translation", vec(shot.origin))
	root.add_child(body)
	body.linear_velocity = vec(shot.velocity)
	if flat:
		body.applied_force = vec(shot.force)


func state(which):
	return server.body_get_state(body.get_rid(), which)


func vec(parts):
	return Vector2(parts[0], parts[1]) if flat else Vector3(parts[0], parts[1], 0)
