// node fly.mjs DRIVER JOB.json OUT.json
// JOB is {options, shots}. OUT holds for each shot [x, y, vx, vy, spin] after 0, 1, ... steps.
// A driver takes the options, and gives a function that sets up one shot: {step, read, close}.
import fs from 'node:fs';
import { flyAll } from './common.mjs';

const [name, jobFile, outFile] = process.argv.slice(2);
const job = JSON.parse(fs.readFileSync(jobFile, 'utf8'));
const { default: driver, fly = flyAll } = await import(`./${name}.mjs`);
fs.writeFileSync(outFile, JSON.stringify(await fly(driver, job)));
process.exit(0); // Some engines keep a worker alive.
