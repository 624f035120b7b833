import * as R from '@dimforge/rapier2d-compat';
import { given, halves, row, xy } from './common.mjs';

const colliderOf = (solid) =>
  (solid.radius ? R.ColliderDesc.ball(solid.radius) : R.ColliderDesc.cuboid(...halves(solid)).setRotation(solid.angle))
    .setTranslation(...solid.at);

export default async ({ substeps }) => {
  await R.init();
  return (shot) => {
    const world = given(new R.World(xy(shot.gravity)), { timestep: shot.dt, numSolverIterations: substeps });
    given(world.integrationParameters, {
      normalizedPredictionDistance: shot.contact_offset, normalizedAllowedLinearError: shot.slop,
    });
    const body = world.createRigidBody(given(R.RigidBodyDesc.dynamic(), {
      canSleep: shot.may_sleep, linearDamping: shot.drag, angularDamping: shot.angular_drag,
    }));
    const surfaced = (collider) => collider.setRestitution(shot.restitution).setFriction(shot.friction);
    world.createCollider(surfaced(R.ColliderDesc.ball(shot.radius).setMass(shot.mass)), body);
    for (const solid of shot.solids) world.createCollider(surfaced(colliderOf(solid)));
    body.setTranslation(xy(shot.origin), true);
    body.setLinvel(xy(shot.velocity), true);
    body.addForce(xy(shot.force), true); // It stays on, in this engine.
    return {
      step: () => world.step(),
      read: () => row(body.translation(), body.linvel(), body.angvel()),
      close: () => world.free(),
    };
  };
};
