// Free flight only. Matter counts time in milliseconds, and velocity and frictionAir per 1/60 s.
import { require, row } from './common.mjs';

const M = require('matter-js');
const scaled = ([x, y], factor) => ({ x: x * factor, y: y * factor });
M.Common.logLevel = 0;

export default () => (shot) => {
  const engine = M.Engine.create({ gravity: { ...scaled(shot.gravity, 1), scale: 1e-6 } }); // Sleeping is off by default.
  const body = M.Bodies.circle(...shot.origin, 10);
  body.frictionAir = shot.drag / 60;
  M.Body.setMass(body, shot.mass);
  M.Body.setVelocity(body, scaled(shot.velocity, 1 / 60));
  M.Composite.add(engine.world, body);
  return {
    step() {
      M.Body.applyForce(body, body.position, scaled(shot.force, 1e-6));
      M.Engine.update(engine, shot.dt * 1000);
    },
    read() {
      const { x, y } = M.Body.getVelocity(body);
      return row(body.position, scaled([x, y], 60));
    },
  };
};
