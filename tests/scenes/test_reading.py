import pytest

from sandbox import load_scene
from sandbox.resources import ASSETS

SAMPLE = (ASSETS / "scenes" / "5-bank-shot.toml").read_text()
V1 = "version = 1\n"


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
        ("version = 2\nportal = 1", "newer"),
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
