"""Each way that a game, a console or a spreadsheet writes a flight gives the same numbers."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox import Log, Physics, diagnose, load_log, predict, read_log
from sandbox.diagnosis.logs.log import MOST_BYTES, MOST_LINES

FLIGHT = predict(Physics(drag=0.3), (-2, 1, 3), (11, 12, -4), steps=59)
NAMES = ["n", "t", "x", "y", "z", "vx", "vy", "vz"]
COLUMNS = np.column_stack([np.arange(60), FLIGHT.times + 7, FLIGHT.positions, FLIGHT.velocities])
ROWS = [dict(zip(NAMES, row, strict=True)) for row in COLUMNS.round(3).tolist()]
XYZ, TXY, TXYZ = "x, y, z", "t, x, y", "t, x, y, z"
ALL = "t, x, y, z, vx, vy, vz"

# The columns that must be found, the text above the rows, and a row.
FORMS = [
    (XYZ, "", "({x}, {y}, {z})\nUnityEngine.Debug:Log (object)\nBall:F () (at Assets/B.cs:14)\n"),
    (XYZ, "Launched from (0, 0, 0)", "[12:04:59] Ball2 at ({x:.3f}, {y:.3f}, {z:.3f})"),
    (TXYZ, "", "{t} ({x}, {y}, {z})"),
    (ALL, "", "{t} ({x}, {y}, {z}) ({vx}, {vy}, {vz})"),
    (ALL, "", "t={t}s vel=({vx}, {vy}, {vz}) rot=(0, 0, 1) pos=({x}, {y}, {z})"),
    (ALL, "", "{t}, ({x}, {y}, {z}), ({vx}, {vy}, {vz})"),
    (ALL, "time,position,velocity", '{t},"({x}, {y}, {z})","({vx}, {vy}, {vz})"'),
    ("step, x, y", "Godot Engine v4.6.stable", "frame {n:.0f}: ({x}, {y})"),
    ("x, y", "", "<Vector2({x}, {y})>"),
    ("x, y", "", "Vec2d(x={x}, y={y})"),
    ("x, y", "", "[{x}, {y}]"),
    ("x, y", "", "\x1b[32mball\x1b[0m {x} {y}"),
    (TXY, "", "main.js:12 {t} {x} {y}"),
    (XYZ, "", "game.js:40 Vector3 {{x: {x}, y: {y}, z: {z}}}"),
    (XYZ, "Vec3", "Vec3 {{\n  x: {x},\n  y: {y},\n  z: {z}\n}}"),
    (XYZ, "", "  12:00:01.250  {x}, {y}, {z}  -  Server - Script:5"),
    (XYZ, "", "Arrow has the following entity data: [{x}d, {y}d, {z}d]"),
    (XYZ, "", "[2025.03.04-10.11.12:345][{n:3.0f}]LogTemp: Warning: X={x} Y={y} Z={z}"),
    (XYZ, "", "LogBlueprintUserMessages: [BP_Ball_C_0] X={x} Y={y} Z={z}"),
    (ALL, "", "LogTemp: t={t} X={x} Y={y} Z={z} X={vx} Y={vy} Z={vz}"),
    (TXY, "", '{{"y": {y}, "t": {t}, "x": {x}, "hit": null, "id": 4}}'),
    (TXY, "", '{{"t":"{t}","x":"{x}","y":"{y}"}}'),
    (TXY, "", '{{"time": {t}, "dt": 0.02, "position": {{"x": {x}, "y": {y}}}}}'),
    (ALL, "", '{{"t": {t}, "vel": [{vx}, {vy}, {vz}], "pos": [{x}, {y}, {z}]}}'),
    (TXY, "", "[{t}, {x}, {y}]"),
    (XYZ, "", "{x},{y},{z}"),
    (TXY, "", "{t}\t{x}\t{y}"),
    (TXYZ, "", "{t} {x:9.3f} {y:9.3f} {z:9.3f}"),
    ("step, x, y, z", "", "{n:.0f};{x};{y};{z}"),
    ("step, t, x, y", "", "{n:.0f},{t},{x},{y}"),
    ("x, y, vx, vy", "", "{x}, {y}, {vx}, {vy}"),
    (ALL, "", "{t},{x},{y},{z},{vx},{vy},{vz}"),
    (TXY, "Shot 3, 2025\n\nName,Time (s),Pos Y (m),Pos X (m)", "ball,{t},{y},{x}"),
    (TXY, "sep=;\nZeit;X;Y", "{t};{x};{y}"),
    (TXY, "# t x y", "{t:.4e} {x:.4e} {y:.4e}"),
    (TXY, "| t | x | y |\n|---|---|---|", "| {t} | {x} | {y} |"),
    ("x, y, vx, vy", "velX,velY,posX,posY", "{vx},{vy},{x},{y}"),
]


def written(above, row, point="."):
    rows = (row.format(**values).replace(".", point) for values in ROWS)
    return "\n".join([above, *rows]) + "\n"


def assert_holds(log, columns):
    assert log.columns == columns
    found = [log.steps, log.times, log.positions, log.velocities]
    numbers = np.column_stack([part for part in found if part is not None])
    names = columns.replace("step", "n").split(", ")
    assert numbers.tolist() == [[row[name] for name in names] for row in ROWS]


@pytest.mark.parametrize(("columns", "above", "row"), FORMS)
def test_forms(columns, above, row):
    assert_holds(read_log(written(above, row)), columns)


@pytest.mark.parametrize(
    ("above", "row"),
    [
        ("Wurf 3\nT;X;Y;Z", "{t};{x};{y};{z}"),
        ("", "{t}\t{x}\t{y}\t{z}"),
        ("t,x,y,z", '"{t}","{x}","{y}","{z}"'),
        ("", "{t:.3f} ({x:.3f}, {y:.3f}, {z:.3f})"),
        ("", "t={t:.3f} X={x:.3f} Y={y:.3f} Z={z:.3f}"),
    ],
)
def test_decimal_commas(above, row):
    assert_holds(read_log(written(above, row, point=",")), TXYZ)


def test_a_time_in_the_locale_beside_a_vector_that_is_not():
    rows = (f"{row['t']:.3f} ".replace(".", ",") + "({x}, {y}, {z})".format(**row) for row in ROWS)
    assert_holds(read_log("\n".join(rows)), TXYZ)


@pytest.mark.parametrize("cell", ["1,234.5", "1.234,5", "1 234,5", "1'234.5"])
def test_thousands(cell):
    assert read_log("x;y\n" + f"{cell};2\n" * 9).positions[0, 0] == 1234.5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r", "  \n\n"])
def test_as_saved(encoding, ending):
    text = written("Würfe\nt,x,y", "{t},{x},{y}").replace("\n", ending)
    assert_holds(read_log(text.encode(encoding)), TXY)


def test_a_whole_json_list_and_a_typeset_minus():
    assert_holds(read_log(json.dumps(ROWS, indent=2)), f"step, {ALL}")
    assert_holds(read_log(written("", "({x}, {y})").replace("-", "−")), "x, y")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "found no positions"),
        ("hello\n" * 20, "found no positions"),
        ("(1, 2)\n" * 3, "found 3 of the 8 rows"),
        ("(1, 2)\n" * 30, "moves in only 0 rows"),
        (written("", "ball ({x}, {y})\nenemy ({y}, {x})"), "like 2 and like 3 both hold"),
        (written("", "({x}, {y})") + "(NaN, NaN)", "line 62 has no usable number for x"),
        (written("x,y", "{x},{y}").replace("-2.0", "#REF!"), "line 2 has no usable number for x"),
        (written("", "{x}\t{y}\t{z}").replace("-2.0", "?"), "line 2 has no usable number for x"),
        ('{"x": 1, "y": 2}' + written("", '{{"t": {t}, "x": {x}, "y": {y}}}'), "line 1 .* for t"),
        (written("x,y", "{x},{y}", point=","), "with decimal commas, put ;"),
        (written("t,x", "{t},{x}"), "names no y"),
        (written("", "{y},{x},{y},{x},{z}"), "cannot tell what the log's 5 columns are"),
        ("t,x,y\n" + "".join(f"{9 - n},{n},{n * n}\n" for n in range(9)), "time runs backwards"),
        ("0" * (MOST_BYTES + 1), "over 16 MB"),
        ("1,2\n" * (MOST_LINES + 1), "over 500,000 lines"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_read_names_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        diagnose(read_log(text), Physics())


def test_three_bare_columns_that_may_be_either():
    flight = predict(Physics(), (0, 0), (3, 9), steps=60)
    text = "\n".join(
        f"{t},{x},{y}" for t, (x, y) in zip(flight.times, flight.positions, strict=True)
    )
    assert read_log(text).columns == TXY
    with pytest.raises(ValueError, match="may be t,x,y or x,y,z"):
        read_log(text, z_is_up=True)


def test_bad_arguments(tmp_path):
    with pytest.raises(ValueError, match="cannot read"):
        load_log(tmp_path)
    with pytest.raises(ValueError, match="log must be a Log, or a file's path"):
        diagnose(FLIGHT.positions)
    with pytest.raises(ValueError, match="times must be 60 long"):
        Log(FLIGHT.positions, times=[1, 2])


@given(st.lists(st.text('0123456789.,;-e()[]{}"xyt=: \t', max_size=14), max_size=3), st.data())
def test_junk_is_read_or_refused(pieces, data):
    order = data.draw(st.lists(st.sampled_from([*pieces, "1,2", "x,y"]), max_size=30))
    try:
        log = read_log("\n".join(order))
    except ValueError as error:
        assert "\n" not in str(error)  # noqa: PT017
    else:
        assert np.isfinite(log.positions).all()
