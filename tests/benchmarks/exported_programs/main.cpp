#include <cstdio>
#include <ctime>
#include <fstream>
#include <vector>

#include "ballistics.hpp"

struct Vector { double x, y, z; };
struct Job { Vector target, drift; double speed; };
using Ballistics = projectile_sandbox::Ballistics<Vector>;

int main() {
  std::vector<Job> jobs;
  std::ifstream file("jobs.txt");
  for (Job j; file >> j.target.x >> j.target.y >> j.target.z >> j.drift.x >> j.drift.y >> j.drift.z >> j.speed;) {
    jobs.push_back(j);
  }
  volatile double dt = 0.02, drag = 0, quadratic_drag = 0.01;  // So that none is folded in.
  std::vector<Ballistics::Shots> found(jobs.size());
  double best = 1e9;
  for (int round = 0; round < 15; round++) {
    const auto start = std::clock();
    for (size_t i = 0; i < jobs.size(); i++) {
      const Ballistics ballistics(dt, drag, {0, -9.81, 0}, quadratic_drag, {});
      projectile_sandbox::AimOptions options;
      options.target_velocity = jobs[i].drift;
      found[i] = ballistics.aim({}, jobs[i].target, jobs[i].speed, options);
    }
    best = std::min(best, double(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::printf("%g\n", best);
  for (size_t i = 0; i < jobs.size(); i++) {
    for (const auto& s : found[i]) {
      std::printf("%zu %.12g %.12g %.12g %.12g\n", i, s.velocity.x, s.velocity.y, s.velocity.z, s.time);
    }
  }
}
