"""The diagnosis of a dropped log, which takes far longer than a frame."""

from pathlib import Path
from typing import NamedTuple

from sandbox.diagnosis.diagnose import diagnose
from sandbox.diagnosis.result import Diagnosis
from sandbox.engines.physics import Physics


class Drop(NamedTuple):
    path: Path
    number: int  # The same file may be dropped again, with other contents.


class Reading(NamedTuple):
    asked: tuple[Drop, Physics]
    found: Diagnosis | str  # Or why the file was refused.


def read_log(asked: tuple[Drop, Physics]) -> Reading:
    drop, believed = asked
    try:
        return Reading(asked, diagnose(drop.path, believed.sized(2)))
    except ValueError as refusal:
        return Reading(asked, str(refusal))
