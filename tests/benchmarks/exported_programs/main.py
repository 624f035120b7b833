from pathlib import Path
from time import process_time

from ballistics import Ballistics

jobs = [list(map(float, line.split())) for line in Path("jobs.txt").read_text().splitlines()]
ballistics = Ballistics(0.02, 0, (0, -9.81, 0), 0.01, (0, 0, 0))
start = process_time()  # One round is long enough.
found = [ballistics.aim((0, 0, 0), job[:3], job[6], job[3:6]) for job in jobs]
print(process_time() - start)
for place, shots in enumerate(found):
    for shot in shots:
        print(place, *shot.velocity, shot.time)
