import * as C from 'cannon-es';
import { given, halves, quaternion, row } from './common.mjs';

const vec = ([x, y]) => new C.Vec3(x, y, 0);
const shapeOf = (solid) => (solid.radius ? new C.Sphere(solid.radius) : new C.Box(new C.Vec3(...halves(solid), 10)));

export default () => (shot) => {
  const world = new C.World({ gravity: vec(shot.gravity) }); // Sleeping is off by default.
  given(world.defaultContactMaterial, { restitution: shot.restitution, friction: shot.friction });
  const body = new C.Body({ mass: shot.mass, shape: shapeOf(shot), position: vec(shot.origin), velocity: vec(shot.velocity) });
  world.addBody(given(body, { linearDamping: shot.drag, angularDamping: shot.angular_drag }));
  for (const solid of shot.solids) {
    const turn = new C.Quaternion(...quaternion(solid));
    world.addBody(new C.Body({ shape: shapeOf(solid), position: vec(solid.at), quaternion: turn }));
  }
  return {
    step() {
      body.applyForce(vec(shot.force));
      world.step(shot.dt);
    },
    read: () => row(body.position, body.velocity, body.angularVelocity.z),
  };
};
