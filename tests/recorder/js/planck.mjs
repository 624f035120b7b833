import { discInertia, given, halves, require, row, xy } from './common.mjs';

const P = require('planck');
const DEFAULT_THRESHOLD = P.Settings.velocityThreshold;
const shapeOf = (solid) =>
  solid.radius ? new P.Circle(xy(solid.at), solid.radius) : new P.Box(...halves(solid), xy(solid.at), solid.angle);

export default () => (shot) => {
  P.Settings.velocityThreshold = shot.bounce_threshold ?? DEFAULT_THRESHOLD;
  const world = new P.World({ gravity: xy(shot.gravity), allowSleep: shot.may_sleep });
  const body = world.createDynamicBody(given({}, {
    position: xy(shot.origin), linearVelocity: xy(shot.velocity),
    linearDamping: shot.drag, angularDamping: shot.angular_drag,
  }));
  const surface = { restitution: shot.restitution, friction: shot.friction };
  body.createFixture(new P.Circle(shot.radius), { density: 1, ...surface });
  body.setMassData({ mass: shot.mass, center: xy([0, 0]), I: discInertia(shot) });
  for (const solid of shot.solids) world.createBody().createFixture(shapeOf(solid), { ...surface });
  return {
    step() {
      body.applyForceToCenter(xy(shot.force), false);
      world.step(shot.dt, 8, 3);
    },
    read: () => row(body.getPosition(), body.getLinearVelocity(), body.getAngularVelocity()),
  };
};
