"""`diagnose`: does a logged flight match what its owner believes, and if not, why not?"""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

from sandbox.arguments import Vector
from sandbox.diagnosis.changes import NO_CHANGE, Finding
from sandbox.diagnosis.guess import fields_of, physics_of
from sandbox.diagnosis.logs.log import Log, load_log
from sandbox.diagnosis.result import Diagnosis, Explanation, extent
from sandbox.diagnosis.search.case import Case, opened
from sandbox.diagnosis.search.from_belief import distinct, explanations, margins_of_match
from sandbox.diagnosis.search.survey import agreeing_presets, nearest_linear
from sandbox.diagnosis.words.causes import named, to_tell_apart, words_for
from sandbox.diagnosis.words.phrases import as_options, listed, margin_shown
from sandbox.diagnosis.words.unknown import pattern_of
from sandbox.engines.physics import Physics, checked

_MOST_OTHERS = 4


def diagnose(
    log: Log | str | PathLike[str],
    physics: Physics | None = None,
    origin: Vector | None = None,
    velocity: Vector | None = None,
) -> Diagnosis:
    """Checks a `Log`, or the file at a path, against the settings and launch that you believe.

    What you omit of the launch is fitted. With no `physics`, every preset is fitted.
    """
    believed = Physics() if physics is None else checked(physics)
    if not isinstance(log, Log):
        log = load_log(log, z_is_up=has_z_up(believed))
    case = opened(log, believed, origin, velocity)
    if physics is None:
        return _survey(case)
    found = explanations(case.trial)
    if not found:
        return _unknown(case)
    if not found[0].change.causes:
        return _waiting(case, found[0]) if case.wait else _match(case, found[0], found[1:])
    rivals = distinct(found, case.trial)[: _MOST_OTHERS + 1]
    best, *others = (_explained(case, rival) for rival in rivals)
    apart = to_tell_apart(rivals, case.trial.track, case.trial.known) if others else ""
    return _diagnosis(case, best, others, apart)


def has_z_up(physics: Physics) -> bool:
    return physics.dimensions != 2 and physics.sized(3).vertical == 2


def _waiting(case: Case, held: Finding) -> Diagnosis:
    steps = "one step" if case.wait == 1 else f"{case.wait} steps"
    late = replace(
        _explained(case, held),
        cause="delay",
        fix={"delay": -case.wait},
        verdict=f"The body waits {steps} at the origin, and then follows your line.",
        advice=f"The flight is right: compare row n with step n - {case.wait} of your line.",
    )
    return _diagnosis(case, late)


def _match(case: Case, held: Finding, alike: list[Finding]) -> Diagnosis:
    """With how much the match proves."""
    best, margins = _explained(case, held), margins_of_match(case.trial, held)
    pinned = [f"{name} to within {margin_shown(margin)}" for name, margin in margins.items()]
    advice = [f"The log fixes {listed(pinned)}."] if pinned else []
    engines = [name for rival in alike for name in rival.change.engines]
    if engines := [name for name in dict.fromkeys(engines) if name != best.physics.name]:
        advice.append(f"It cannot tell this rule from that of {named(engines)}.")
    verdict = f"It matches, {extent(best, case.log)}."
    best = replace(best, verdict=verdict, advice=" ".join(advice), uncertainty=margins)
    return replace(_diagnosis(case, best), matches=True)


def _unknown(case: Case) -> Diagnosis:
    guess, pattern, advice = pattern_of(case.trial, case.log)
    nearest = Finding(NO_CHANGE, guess, 0.0, {})
    verdict = f"No change that we know explains this log: {pattern}."
    best = replace(_explained(case, nearest), cause="unknown", verdict=verdict, advice=advice)
    return _diagnosis(case, best)


def _survey(case: Case) -> Diagnosis:
    agreeing = agreeing_presets(case)
    if not agreeing:
        return _unknown(nearest_linear(case))
    presets = []
    for own, found in agreeing:
        fitted = _explained(own, found._replace(change=NO_CHANGE))
        fields = fields_of(fitted.physics)
        verdict = f"The log agrees with {as_options(fields)}."
        presets.append(replace(fitted, fix=fields, verdict=verdict, advice=""))
    best, *others = presets
    best = replace(best, advice="Positions cannot name an engine: give yours, to check it.")
    return _diagnosis(agreeing[0][0], best, others)


def _explained(case: Case, found: Finding) -> Explanation:
    belief, track = case.trial.belief, case.trial.track
    guess, steps, error, contact_row = case.reproduction(found)
    fix = {name: guess[name] for name in found.change.fields if guess[name] != belief.get(name)}
    if found.guess["by_frame"]:
        fix["dt"] = guess["dt"]
    if "delay" in found.change.causes:
        fix |= {name: guess[name] for name in ("origin", "velocity")}
        fix["delay"] = found.guess["delay"]
    verdict, advice = words_for(found, belief, track)
    return Explanation(
        cause=next(iter(found.change.causes), None),
        fix=fix,
        uncertainty=found.margins,
        verdict=verdict,
        advice=advice,
        physics=physics_of(guess),
        origin=guess["origin"],
        velocity=guess["velocity"],
        steps=steps,
        error=error,
        contact_row=contact_row,
    )


def _diagnosis(
    case: Case, best: Explanation, others: Sequence[Explanation] = (), apart: str = ""
) -> Diagnosis:
    return Diagnosis(
        **vars(best),
        matches=False,
        others=tuple(others),
        to_tell_apart=apart,
        notes=case.notes,
        points=case.points,
    )
