import { halves, quaternion, require } from './common.mjs';

const NEVER_SLEEP = 4;

export default async ({ planes }) => {
  const A = await require('ammojs-typed').call({});
  const vec = ([x, y]) => new A.btVector3(x, y, 0);
  const pair = (vector) => [vector.x(), vector.y()];
  const setup = new A.btDefaultCollisionConfiguration();
  const world = new A.btDiscreteDynamicsWorld(
    new A.btCollisionDispatcher(setup), new A.btDbvtBroadphase(), new A.btSequentialImpulseConstraintSolver(), setup,
  );

  function add(shape, place, mass, inertia, { restitution, friction }) {
    const pose = new A.btTransform(new A.btQuaternion(...quaternion(place)), vec(place.at));
    const body = new A.btRigidBody(new A.btRigidBodyConstructionInfo(
      mass, new A.btDefaultMotionState(pose), shape, new A.btVector3(inertia, inertia, inertia),
    ));
    body.setRestitution(restitution);
    body.setFriction(friction);
    world.addRigidBody(body);
    return body;
  }

  // With `planes`, a long box becomes the plane of its top or left face, whose normal is exact.
  function shapeOf(solid) {
    if (solid.radius) return new A.btSphereShape(solid.radius);
    const [across, up] = halves(solid);
    if (planes && across > 10) return new A.btStaticPlaneShape(vec([0, 1]), up);
    if (planes && up > 10) return new A.btStaticPlaneShape(vec([-1, 0]), across);
    return new A.btBoxShape(new A.btVector3(across, up, 10));
  }

  return (shot) => {
    world.setGravity(vec(shot.gravity));
    // Bullet multiplies the pair's values.
    const solids = shot.solids.map((solid) => add(shapeOf(solid), solid, 0, 0, { restitution: 1, friction: 1 }));
    const body = add(shapeOf(shot), { at: shot.origin }, shot.mass, 0.4 * shot.mass * shot.radius ** 2, shot);
    body.setDamping(shot.drag, shot.angular_drag ?? 0);
    if (!shot.may_sleep) body.setActivationState(NEVER_SLEEP);
    body.setLinearVelocity(vec(shot.velocity));
    const force = vec(shot.force);
    return {
      step() {
        body.applyCentralForce(force);
        world.stepSimulation(shot.dt, 0); // Exactly one step, with no interpolation.
      },
      read: () => [
        ...pair(body.getWorldTransform().getOrigin()), ...pair(body.getLinearVelocity()), body.getAngularVelocity().z(),
      ],
      close: () => [body, ...solids].forEach((each) => world.removeRigidBody(each)),
    };
  };
};
