import { discInertia, given, halves, installed, row } from './common.mjs';

export default async ({ substeps }) => {
  const B = await (await import(installed('box2d3-wasm/build/dist/es/compat/Box2D.compat.mjs'))).default();
  const vec = (parts) => new B.b2Vec2(...parts);
  const addCircle = (body, radius) =>
    B.b2CreateCircleShape(body, B.b2DefaultShapeDef(), given(new B.b2Circle(), { center: vec([0, 0]), radius }));

  function addSolid(world, solid) {
    const { angle = 0 } = solid;
    const pose = { position: vec(solid.at), rotation: B.b2MakeRot(angle) };
    const body = B.b2CreateBody(world, given(B.b2DefaultBodyDef(), pose));
    if (solid.radius) return addCircle(body, solid.radius);
    return B.b2CreatePolygonShape(body, B.b2DefaultShapeDef(), B.b2MakeBox(...halves(solid)));
  }

  return (shot) => {
    const world = B.b2CreateWorld(given(B.b2DefaultWorldDef(), {
      gravity: vec(shot.gravity), enableSleep: shot.may_sleep, restitutionThreshold: shot.bounce_threshold,
    }));
    const body = B.b2CreateBody(world, given(B.b2DefaultBodyDef(), {
      type: B.b2BodyType.b2_dynamicBody, position: vec(shot.origin), linearVelocity: vec(shot.velocity),
      linearDamping: shot.drag, angularDamping: shot.angular_drag,
    }));
    const shapes = [addCircle(body, shot.radius), ...shot.solids.map((solid) => addSolid(world, solid))];
    B.b2Body_SetMassData(body, given(new B.b2MassData(), {
      mass: shot.mass, center: vec([0, 0]), rotationalInertia: discInertia(shot),
    }));
    for (const shape of shapes) {
      B.b2Shape_SetRestitution(shape, shot.restitution);
      B.b2Shape_SetFriction(shape, shot.friction);
    }
    const force = vec(shot.force);
    return {
      step() {
        B.b2Body_ApplyForceToCenter(body, force, false);
        B.b2World_Step(world, shot.dt, substeps);
      },
      read: () => row(B.b2Body_GetPosition(body), B.b2Body_GetLinearVelocity(body), B.b2Body_GetAngularVelocity(body)),
      close: () => B.b2DestroyWorld(world),
    };
  };
};
