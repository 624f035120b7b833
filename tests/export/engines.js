// A ball in each real engine. Each gives the names that an exported example uses, with `step` and
// `position`. With `solids`, it also stands among fixed boxes: [x, y, width, height, angle].
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
export const radius = 0.25;

export function matter({ dt, drag, gravity: [x, y] }, origin) {
  const Matter = require("matter-js");
  const engine = Matter.Engine.create({ gravity: { x, y, scale: 0.001 } });
  const body = Matter.Bodies.circle(...origin, 10, { frictionAir: drag });
  Matter.Composite.add(engine.world, body);
  const step = () => Matter.Engine.update(engine, (dt * 1000) / 60);
  return { Matter, body, step, position: () => ({ ...body.position }) };
}

// Arcade's own World and Body, without a game around them.
export function phaser({ dt, drags, gravity: [x, y], engine }, origin) {
  const [World, Body] = ["World", "Body"].map((name) =>
    require(`./node_modules/phaser/src/physics/arcade/${name}.js`));
  const world = new World({ sys: { scale: { width: 1e6, height: 1e6 } } }, { gravity: { x, y } });
  const body = new Body(world).setDrag(...drags).setDamping(engine === "phaser-damping");
  body.position.set(origin[0] - body.halfWidth, origin[1] - body.halfHeight);
  body.updateCenter();
  world.add(body);
  return { body, step: () => world.step(dt), position: () => ({ x: body.center.x, y: body.center.y }) };
}

export function planck({ dt, drag, gravity }, origin, solids = []) {
  const planck = require("planck"), xy = ([x, y]) => ({ x, y });
  const world = new planck.World({ gravity: xy(gravity) });
  const body = world.createDynamicBody({ position: xy(origin), linearDamping: drag });
  body.createFixture(new planck.Circle(radius), { density: 15, restitution: 0.7, friction: 0.2 });
  for (const [x, y, width, height, angle] of solids) {
    world.createBody({ x, y }, angle).createFixture(new planck.Box(width / 2, height / 2), { friction: 0.5 });
  }
  const launch = (velocity) => body.setLinearVelocity(velocity);
  return { planck, world, body, launch, step: () => world.step(dt), position: () => ({ ...body.getPosition() }) };
}

export async function rapier({ dt, drag, gravity: [x, y, z] }, origin, solids = []) {
  const RAPIER = await import("@dimforge/rapier3d-compat");
  await RAPIER.init();
  const world = new RAPIER.World({ x, y, z });
  world.timestep = dt;
  for (const [x, y, width, height, angle] of solids) {
    const turn = { x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) };
    world.createCollider(RAPIER.ColliderDesc.cuboid(width / 2, height / 2, 50)
      .setTranslation(x, y, 0).setRotation(turn).setRestitution(0.6));
  }
  world.step();
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(...origin).setLinearDamping(drag));
  world.createCollider(RAPIER.ColliderDesc.ball(radius).setMass(3).setRestitution(0.8), body);
  const launch = (velocity) => body.setLinvel(velocity, true);
  return { RAPIER, world, body, launch, step: () => world.step(), position: () => body.translation() };
}

export async function cannon({ dt, drag, gravity }, origin) {
  const CANNON = await import("cannon-es");
  const world = new CANNON.World({ gravity: new CANNON.Vec3(...gravity) });
  const shape = new CANNON.Sphere(radius), position = new CANNON.Vec3(...origin);
  const body = new CANNON.Body({ mass: 3, shape, position, linearDamping: drag });
  world.addBody(body);
  return { CANNON, body, step: () => world.step(dt), position: () => body.position.clone() };
}
