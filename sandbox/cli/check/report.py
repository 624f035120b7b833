"""What `check` found, its verdict, and the two ways to print them."""

from dataclasses import dataclass

from sandbox.cli.check.sweeps import Worst
from sandbox.cli.check.throws import Score
from sandbox.cli.check.traces import Comparison
from sandbox.cli.output import gravity_used, print_table, show_settings
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES

# What the line is held against, and how many metres off it may be.
SUITES = {
    "flight": ("the ball, stepped", 1e-9),
    "bounces": ("the ball, stepped", 1e-6),
    "quadratic_drag": ("a force in plain pymunk", 1e-9),
    "swept_bounces": ("the formula for a bounce", 1e-9),
}


@dataclass
class Report:
    model: str
    physics: Physics | None  # Where every shot had the same.
    models: dict[str, Worst]
    suites: dict[str, Worst]
    traces: dict[str, list[Comparison]]
    throws: dict[str, list[Score]]

    def failures(self) -> list[str]:
        """Each test is written as "not within", so that a NaN fails."""
        suites = [
            f"{name}: {worst.worst_error:.3g} m off, over {SUITES[name][1]:g} m, "
            f"at step {worst.worst_step} of {worst.worst_shot}"
            for name, worst in self.suites.items()
            if not worst.worst_error <= SUITES[name][1]
        ]
        traces = [
            f"{name}: {each.worst_error:.3g} off the trace {each.trace}, over {each.tolerance:g}"
            for name, results in self.traces.items()
            for each in results
            if not each.worst_error <= each.tolerance
        ]
        throws = [
            f"{name}: {each.share:.0%} of the throws of {each.recording} are within 1 cm, "
            f"under {each.least_share:.0%}"
            for name, scores in self.throws.items()
            for each in scores
            if not each.share >= each.least_share
        ]
        return suites + traces + throws

    def document(self) -> dict[str, object]:
        return {
            "passed": not self.failures(),
            "model": self.model,
            "gravity": self.physics and gravity_used(self.physics),
            "stand_in": self.physics and self.physics.stand_in,
            "suites": {
                name: {**worst._asdict(), "tolerance": SUITES[name][1]}
                for name, worst in self.suites.items()
            },
            "models": {name: worst.worst_error for name, worst in self.models.items()},
            "engines": {name: [each._asdict() for each in of] for name, of in self.traces.items()},
            "throws": {name: [each._asdict() for each in of] for name, of in self.throws.items()},
            "failures": self.failures(),
        }

    def show(self) -> None:
        if self.physics:
            print(show_settings(self.physics, self.model))
            if self.physics.stand_in:
                print(f"Note: {self.physics.stand_in}.")
        self._show_suites()
        _show_by_preset(
            "Free flight against recorded engines, as a share of the flight's size:",
            ("trace", "flights", "worst error", "allowed"),
            [
                (name, trace, str(cases), f"{error:.2g}", f"{tolerance:g}")
                for name, results in self.traces.items()
                for trace, cases, error, tolerance in results
            ],
        )
        _show_by_preset(
            "Bounces against recorded engines:",
            ("recording", "throws", "median error", "within 1 cm", "needed"),
            [
                (name, recording, str(cases), f"{median:.2g} m", f"{share:.0%}", f"{least:.0%}")
                for name, scores in self.throws.items()
                for recording, cases, share, median, least in scores
            ],
        )
        print()
        print(*([f"FAILED {failure}" for failure in self.failures()] or ["PASSED"]), sep="\n")

    def _show_suites(self) -> None:
        rows = [("flight", name, worst) for name, worst in self.models.items()]
        rows += [
            (name, "discrete", worst) for name, worst in self.suites.items() if name != "flight"
        ]
        table = [("suite", "model", "against", "shots", "worst error", "allowed")]
        for suite, model, worst in rows:
            against, tolerance = SUITES[suite]
            allowed = f"{tolerance:g} m" if suite != "flight" or model == self.model else ""
            error = f"{worst.worst_error:.2g} m"
            table.append((suite, model, against, str(worst.cases), error, allowed))
        print("The line, at every step:")
        print_table(table)


def _show_by_preset(title: str, columns: tuple[str, ...], rows: list[tuple[str, ...]]) -> None:
    if rows:
        print(f"\n{title}")
        noted = [
            (*row, "the engine itself was not run" if ENGINES[row[0]].not_run else "")
            for row in rows
        ]
        print_table([("preset", *columns, ""), *noted])
