import { readFileSync } from "node:fs";
import { aim } from "./ballistics.js";

const jobs = readFileSync("jobs.txt", "utf8").trim().split("\n").map((line) => line.split(" ").map(Number));
const settings = { dt: 0.02, drag: 0, gravity: [0, -9.81, 0], quadraticDrag: 0.01 };
let best = Infinity, found;
for (let round = 0; round < 15; round++) {
  const start = performance.now();
  found = jobs.map((job) => aim(settings, [0, 0, 0], job.slice(0, 3), job[6], job.slice(3, 6)));
  best = Math.min(best, (performance.now() - start) / 1000);
}
console.log(best);
found.forEach((shots, i) => shots.forEach((shot) => console.log(i, ...shot.velocity, shot.time)));
