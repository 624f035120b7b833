import { bytes, discInertia, given, halves, require, row } from './common.mjs';

export default async () => {
  const B = await require('box2d-wasm')({ wasmBinary: bytes('box2d-wasm/dist/umd/Box2D.simd.wasm') });
  const vec = (parts) => new B.b2Vec2(...parts);
  const circle = (radius) => given(new B.b2CircleShape(), { m_radius: radius });

  function shapeOf(solid) {
    if (solid.radius) return given(circle(solid.radius), { m_p: vec(solid.at) });
    const box = new B.b2PolygonShape();
    box.SetAsBox(...halves(solid), vec(solid.at), solid.angle);
    return box;
  }

  return (shot) => {
    const world = new B.b2World(vec(shot.gravity));
    const body = world.CreateBody(given(new B.b2BodyDef(), {
      type: B.b2_dynamicBody, position: vec(shot.origin), linearVelocity: vec(shot.velocity),
      allowSleep: shot.may_sleep, linearDamping: shot.drag, angularDamping: shot.angular_drag,
    }));
    const fixtures = [
      body.CreateFixture(circle(shot.radius), 1),
      ...shot.solids.map((solid) => world.CreateBody(new B.b2BodyDef()).CreateFixture(shapeOf(solid), 0)),
    ];
    body.SetMassData(given(new B.b2MassData(), { mass: shot.mass, center: vec([0, 0]), I: discInertia(shot) }));
    for (const fixture of fixtures) {
      fixture.SetRestitution(shot.restitution);
      fixture.SetFriction(shot.friction);
      if (shot.bounce_threshold !== null) fixture.SetRestitutionThreshold(shot.bounce_threshold);
    }
    const force = vec(shot.force);
    return {
      step() {
        body.ApplyForceToCenter(force, false);
        world.Step(shot.dt, 8, 3);
      },
      read: () => row(body.GetPosition(), body.GetLinearVelocity(), body.GetAngularVelocity()),
      close: () => B.destroy(world),
    };
  };
};
