// Arcade's own World and Body, with no game around them. Its boxes cannot be tilted.
import { given, require, row, xy } from './common.mjs';

const [World, Body] = ['World', 'Body'].map((name) => require(`../node_modules/phaser/src/physics/arcade/${name}.js`));

// A body's position is the corner of its bounds.
function bodyAt(world, [x, y], { radius, size = [2 * radius, 2 * radius] }) {
  const body = new Body(world);
  given(body, { isCircle: Boolean(radius), width: size[0], height: size[1], halfWidth: size[0] / 2, halfHeight: size[1] / 2 });
  body.position.set(x - body.halfWidth, y - body.halfHeight);
  body.prev.copy(body.position);
  body.updateCenter();
  return body;
}

export default () => (shot) => {
  const world = new World({ sys: { scale: { width: 1e6, height: 1e6 } } }, { gravity: xy(shot.gravity) });
  const body = bodyAt(world, shot.origin, shot);
  body.setVelocity(...shot.velocity).setDrag(...[shot.drag].flat()).setBounce(shot.restitution, shot.restitution);
  body.useDamping = Boolean(shot.use_damping);
  world.add(body);
  const solids = shot.solids.map((solid) => given(bodyAt(world, solid.at, solid), { immovable: true, pushable: false }));
  return {
    step() {
      world.step(shot.dt);
      for (const solid of solids) world.separate(body, solid);
    },
    read: () => row({ x: body.x + body.halfWidth, y: body.y + body.halfHeight }, body.velocity),
  };
};
