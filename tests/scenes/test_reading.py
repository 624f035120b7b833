import pytest

from sandbox import load_scene
from sandbox.resources import ASSETS
from sandbox.scenes.units import Units

SAMPLE = (ASSETS / "scenes" / "5-bank-shot.toml").read_text()
V1, V2 = "version = 1\n", "version = 2\n"


def load(tmp_path, content):
    path = tmp_path / "mine.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_scene(path)


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("[[wall]]", "[[ Wall ]]").replace("size =", "  SIZE\t=").rstrip(),
    ],
    ids=["windows", "case and spaces"],
)
def test_a_file_as_people_save_it(tmp_path, saved):
    assert vars(load(tmp_path, saved)) == vars(load(tmp_path, SAMPLE))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "version is missing"),
        ("version = 3\nportal = 1", "newer"),
        (V1 + "walls = []", "unknown key 'walls'; expected one of"),
        (V1 + "[[wall]]\nat = [5, 5]\nsize = [1, 1]\nbounce = 1", r"wall\[1\].bounce.*restitution"),
        (V1 + "[[wall]]\nat = [5, 5]", r"wall\[1\].size is missing"),
        (V1 + "[wall]\nat = [5, 5]", "double brackets"),
        (V1 + "[[bumper]]\nat = [5, nan]", r"bumper\[1\].at must be a number"),
        (V1 + "[[bumper]]\nat = 'here'", r"bumper\[1\].at must be two numbers"),
        (V1 + "[[crate]]\nat = [5, 5]\nmass = true", r"crate\[1\].mass"),
        (V1 + "[[crate]]\nat = [5, 5]\n" * 201, "200 bodies"),
        (V1 + "[[ramp]]\nfrom = [5, 0]\nto = [9, 0]", r"ramp\[1\].to"),
        (V1 + "[[target]]\nat = [5, 5]\nspeed = 2", "together"),
        (V1 + "[physics]\ndrag = -1", "physics.drag"),
        (V1 + "[physics]\nengine = 'frostbite'", "physics.engine must be one of"),
        (V1 + "[physics]\ngravity = [0, -9, 0]", "physics.gravity"),
        (V1 + "[cannon]\nat = [0, 0]", "cannon.at"),
        (V1 + "[cannon]\ntop_speed = 5", "cannon.speed"),
        (V1 + "[challenge]\ngoal = 'Win'", "needs a"),
        (V1 + "[physics]\ngravity = 9.81", r"physics.gravity.*\[0, -9.81\]"),
        (V1 + "[physics]\ndt = 'soon'", "physics.dt must be a number"),
        (V1 + "[[target]]\nat = [9, -1]", r"target\[1\] is under the ground"),
        (V2 + "units.y_down = true\n[[target]]\nat = [9, 1]", "under the ground.*y down"),
        (V1 + "[challenge]\ngoal = ''\ntopple_below = 2\n[[crate]]\nat = [9, 4]", "already won"),
        (V1 + "[units]\nlength = 'pixel'", "version = 2"),
        (V2 + "[units]\nlength = 'furlong'", "units.length must be one of"),
        (V2 + "[units]\ny_down = 1", "true or false"),
        (V2 + "[physics]\nengine = 'godot'\n[cannon]\nspeed = 20", "100 to 10000"),
        (V2 + "[physics]\nstep = 'import os'", "physics.step"),
        (V2 + "[[pin]]\nphysics.drag = -1", r"pin\[1\].physics.drag"),
        (V2 + "[[pin]]\n" * 9, "8 pins"),
        (V1 + "title = 7", "title"),
        (V1 + "title = ", "not valid TOML.*line 2|not valid TOML.*end of document"),
        (V1.encode("utf-16"), "UTF-8"),
        (V1 + "#" * 1_000_000, "bytes"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, content, cause):
    with pytest.raises(ValueError, match=f"mine.toml: .*({cause})"):
        load(tmp_path, content)


def test_a_number_can_be_a_fraction_in_quotes(tmp_path):
    assert load(tmp_path, V1 + '[physics]\ndt = "1/60"').physics.dt == 1 / 60


@pytest.mark.parametrize(
    ("content", "units", "gravity", "muzzle", "speed", "angle"),
    [
        ("", Units(), (0, -9.81), 1j, 20, 45),
        ("physics.engine = 'godot'", Units("pixel", True), (0, 980), -100j, 2000, -45),
        ("physics.engine = 'minecraft-arrow'", Units("block"), (0, -0.05), 1j, 1, 45),
        ("units.length = ' Pixels'", Units("pixel"), (0, -981), 100j, 2000, 45),
        (
            "physics.engine = 'godot'\nunits = { length = 'meters', y_down = false }",
            Units(),
            (0, -9.8),
            1j,
            20,
            45,
        ),
    ],
)
def test_version_2_has_the_engines_units_unless_it_names_others(
    tmp_path, content, units, gravity, muzzle, speed, angle
):
    scene = load(tmp_path, V2 + content)
    assert (scene.units, scene.physics.gravity_or_default[:2]) == (units, gravity)
    assert (scene.muzzle, scene.speed, scene.angle) == (muzzle, speed, angle)
    assert scene.physics.contacts == "engine"
