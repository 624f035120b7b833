import fs from 'node:fs';
import { createRequire } from 'node:module';

export const require = createRequire(import.meta.url);
export const installed = (file) => new URL(`../node_modules/${file}`, import.meta.url);
export const bytes = (file) => fs.readFileSync(installed(file));

export const xy = ([x, y]) => ({ x, y, z: 0 });
export const row = (position, velocity, spin = 0) => [position.x, position.y, velocity.x, velocity.y, spin];
export const halves = (box) => [box.size[0] / 2, box.size[1] / 2];
export const quaternion = ({ angle = 0 }) => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];
export const discInertia = (shot) => (shot.mass * shot.radius ** 2) / 2;

// Sets the values that are not null. The rest keep the engine's defaults.
export function given(target, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value !== null) target[name] = value;
  }
  return target;
}

export async function flyAll(driver, { options, shots }) {
  const launch = await driver(options);
  return shots.map((shot) => {
    const flight = launch(shot);
    const rows = [flight.read()];
    while (rows.length <= shot.steps) {
      flight.step();
      rows.push(flight.read());
    }
    flight.close?.();
    return rows;
  });
}
