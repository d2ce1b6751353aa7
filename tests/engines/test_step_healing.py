"""Flawed and awkward STEP solids: the volume is right, or there is a message."""

import json
import math
import re
from pathlib import Path

import pytest
from solids import ball, box, common, cut, filleted, fuse, ring, rod, step_text, together, without_seams

DATA = Path(__file__).parents[1] / "data"
FLAG = re.compile(r"= (?:ADVANCED_FACE|FACE_BOUND|FACE_OUTER_BOUND|ORIENTED_EDGE|EDGE_CURVE)\(.*\.([TF])\.\);")
OWN_PARTS = ["cone", "crossed_cylinders", "hemisphere", "lemon", "nose", "paraboloid", "sphere", "spline_cone"]
OWN_PARTS += ["spline_sphere", "spline_torus", "torus", "tube", "void"]
QUADRANT = ((0, 0, -50), (50, 50, 50))
MODELLED = {
    "dome": lambda: common(ball(10), box((-20, -20, 4), (20, 20, 20))),
    "ball with a flat": lambda: common(ball(10), box((-20, -20, -8), (20, 20, 20))),
    "dimple": lambda: cut(box((-20, -20, -20), (20, 20, -6)), ball(10)),
    "ball on a stem": lambda: fuse(ball(10), rod(3, 30)),
    "rounded rod": lambda: filleted(rod(10, 20), 2),
    "rounded block": lambda: filleted(box((0, 0, 0), (30, 20, 10)), 2),
    "quarter of a rounded rod": lambda: common(filleted(rod(10, 20), 2), box(*QUADRANT)),
    "elbow": lambda: common(ring(20, 4), box(*QUADRANT)),
    "groove": lambda: cut(rod(20, 30, (0, 0, -15)), ring(21, 3)),
    "quarter of a tube": lambda: common(cut(rod(10, 20), rod(6, 20)), box(*QUADRANT)),
}
# Without a seam, the other sense of these parts' round face makes a proper solid, so no reader can tell.
WITH_SEAMS_ONLY = ["dimple", "ball on a stem", "groove"]
# OpenCASCADE writes one loop of this part backward, which is a choice with a message once its seam is gone.
WITH_SEAMS_ONLY += ["rounded rod"]


@pytest.fixture
def measure(run, tmp_path):
    def measure(text, status=0):
        (tmp_path / "a.step").write_text(text)
        return run("inertia", tmp_path / "a.step", "--density", "1", status=status)

    return measure


def said(answer):
    return json.dumps(answer["warnings"] + answer.get("errors", []))


def is_same_body(first, second):
    return (
        abs(first["volume"] - second["volume"]) <= first["volume_error"] + second["volume_error"]
        and first["volume_error"] < 1e-4 * first["volume"]
        and math.dist(first["center_of_mass"], second["center_of_mass"]) < 1e-7
    )


def assert_each_flip_is_healed_or_told(measure, text):
    right = measure(text)
    assert not right["warnings"]
    flags = list(FLAG.finditer(text))
    healed = 0
    for flag in flags:
        at = flag.start(1)
        found = measure(text[:at] + "TF".replace(flag[1], "") + text[at + 1 :], status=None)
        if "volume" in found and is_same_body(found, right):
            healed += 1
        else:
            assert said(found) != "[]", f"{flag[0]} gives {found['volume']} for {right['volume']}"
    assert healed >= int(0.8 * len(flags)) > 0


@pytest.mark.parametrize("name", OWN_PARTS)
def test_each_flag_of_a_test_part_may_be_wrong(measure, name):
    assert_each_flip_is_healed_or_told(measure, (DATA / f"{name}.step").read_text())


@pytest.mark.parametrize("name", MODELLED)
def test_each_flag_round_a_sphere_or_a_torus_may_be_wrong(measure, tmp_path, name):
    text = step_text(MODELLED[name](), tmp_path)
    assert_each_flip_is_healed_or_told(measure, text)
    if name not in WITH_SEAMS_ONLY and without_seams(text) != text:
        assert_each_flip_is_healed_or_told(measure, without_seams(text))


def test_a_file_with_curves_on_its_surfaces_needs_a_seam_to_go_round_one(measure, tmp_path):
    dimple_clear_of_seam = cut(box((-20, -20, -20), (-6, 20, 20)), ball(10))
    ball_with_a_flat_clear_of_seam = common(ball(10), box((-8, -20, -20), (20, 20, 20)))
    groove = common(MODELLED["groove"](), box(*QUADRANT))
    for shape in [dimple_clear_of_seam, ball_with_a_flat_clear_of_seam, groove, cut(ball(10), box(*QUADRANT))]:
        assert_each_flip_is_healed_or_told(measure, step_text(shape, tmp_path, surface_curves=True))


def test_a_region_that_was_chosen_is_named(measure, tmp_path):
    text = step_text(MODELLED["dome"](), tmp_path)
    surface = re.search(r"(#\d+) = SPHERICAL_SURFACE", text)[1]
    face = re.search(rf"(#\d+) = ADVANCED_FACE\(.*,{surface},", text)[1]
    for written in [text, without_seams(text)]:
        found = measure(written.replace(f",{surface},.T.)", f",{surface},.F.)"))
        assert found["volume"] == pytest.approx(math.pi * 36 * 8e-9, rel=1e-9, abs=0)
        assert "was chosen" in said(found) and face in said(found)


def agree_on(run, tmp_path, text, volume, tolerance=1e-6):
    """Every command reads the file, and gives it one volume."""
    path = tmp_path / "a.step"
    path.write_text(text)
    measured = run("inertia", path, "--density", "1")
    assert measured["volume"] == pytest.approx(volume * 1e-9, rel=tolerance, abs=0)
    assert abs(measured["volume"] - volume * 1e-9) <= measured["volume_error"]
    assert sum(each["volume"] or 0 for each in run("inspect", path)["instances"]) == pytest.approx(measured["volume"])
    (tmp_path / "a.yaml").write_text("name: a\nlinks: {a: {source: a.step, density: 1000, collision: hull}}")
    run("build", tmp_path / "a.yaml", "--out", tmp_path)
    [part] = json.loads((tmp_path / "a" / "manifest.json").read_text())["parts"]
    assert part["volume_error"] == pytest.approx(measured["volume_error"], rel=0.01, abs=0)
    assert part["volume"] == pytest.approx(measured["volume"], rel=1e-9, abs=0)
    run("mesh", path, "--out", tmp_path / "a.glb")
    assert run("inertia", tmp_path / "a.glb", "--density", "1")["volume"] == pytest.approx(measured["volume"], rel=0.01)
    return said(measured)


@pytest.mark.parametrize("toward", [(1, 0), (0, 1), (-0.6, 0.8)])
def test_a_bore_that_touches_a_ball_from_within(run, tmp_path, toward):
    viviani = cut(ball(20), rod(10, 60, (10 * toward[0], 10 * toward[1], -30)))
    assert agree_on(run, tmp_path, step_text(viviani, tmp_path), (2 * math.pi / 3 + 8 / 9) * 8000) == "[]"


def with_records(text, records):
    return text.replace("ENDSEC;\nEND-ISO", f"{records}\nENDSEC;\nEND-ISO")


def test_an_offset_surface_with_poles(run, tmp_path):
    text = re.sub(r"\n +", "", (DATA / "spline_sphere.step").read_text())
    surface = re.search(r"(#\d+) = \( ?BOUNDED_SURFACE", text)[1]
    text = re.sub(r"ADVANCED_FACE\('',\([^)]*\),#\d+", "ADVANCED_FACE('',(),#9001", text)
    offset = with_records(text, f"#9001 = OFFSET_SURFACE('',{surface},2.,.F.);")
    assert agree_on(run, tmp_path, offset, 4 / 3 * math.pi * 12**3) == "[]"


QUARTER_TUBE = math.pi * 64 * 20 / 4


def arcs_of(text):
    """The id, the two vertices and the curve of each edge on a circle."""
    circles = re.findall(r"(#\d+) = CIRCLE", text)
    return [edge for edge in re.findall(r"(#\d+) = EDGE_CURVE\('',(#\d+),(#\d+),(#\d+)", text) if edge[3] in circles]


def test_arcs_whose_vertices_are_swapped(run, tmp_path):
    text = step_text(MODELLED["quarter of a tube"](), tmp_path)
    for count in range(1, 5):
        swapped = text
        for _, start, end, curve in arcs_of(text)[:count]:
            swapped = swapped.replace(f"{start},{end},{curve},", f"{end},{start},{curve},")
        assert f"{count} were turned" in agree_on(run, tmp_path, swapped, QUARTER_TUBE)


def test_an_edge_of_no_length_that_is_written_as_a_whole_circle(run, tmp_path):
    text = step_text(MODELLED["quarter of a tube"](), tmp_path)
    for edge, start, _, curve in arcs_of(text):
        flawed = with_records(text, f"#9001 = EDGE_CURVE('',{start},{start},{curve},.T.);")
        uses = re.findall(rf"(#\d+) = ORIENTED_EDGE\('',\*,\*,{edge},\.(.)\.", text)
        for number, (use, sense) in enumerate(uses, 9002):
            pair = f"#{number},{use}" if sense == "T" else f"{use},#{number}"
            flawed = re.sub(rf"(EDGE_LOOP\(.*){use}\b", rf"\g<1>{pair}", flawed)
            flawed = with_records(flawed, f"#{number} = ORIENTED_EDGE('',*,*,#9001,.{sense}.);")
        assert "#9001" in agree_on(run, tmp_path, flawed, QUARTER_TUBE)


def test_an_edge_whose_curve_misses_its_vertices(run, tmp_path):
    text = step_text(MODELLED["quarter of a tube"](), tmp_path)
    for *_, curve in arcs_of(text):
        frame = re.search(rf"{curve} = CIRCLE\('',(#\d+)", text)[1]
        center = re.search(rf"{frame} = AXIS2_PLACEMENT_3D\('',(#\d+)", text)[1]
        missing = re.sub(rf"{center} = CARTESIAN_POINT.*", f"{center} = CARTESIAN_POINT('',(0.,0.,7.));", text)
        agree_on(run, tmp_path, missing, QUARTER_TUBE)


def test_a_small_face_that_cannot_be_read_is_closed_and_a_large_one_is_refused(run, measure, tmp_path):
    def dimpled(radius):
        text = step_text(cut(box((0, 0, 0), (30, 30, 30)), ball(radius)), tmp_path)
        return text.replace("SPHERICAL_SURFACE", "UNHEARD_OF_SURFACE")

    assert "flat lid" in agree_on(run, tmp_path, dimpled(1), 27000 - math.pi / 6, tolerance=1e-4)
    assert "UNHEARD_OF_SURFACE" in said(measure(dimpled(15), status=1))


def with_unreadable_ball(radius, folder):
    dome = common(ball(radius, (0, 0, 30)), box((-50, -50, 30), (50, 50, 80)))
    return step_text(together(box((0, 0, 0), (30, 30, 30)), cut(dome, rod(radius / 2, 90))), folder).replace(
        "SPHERICAL_SURFACE", "UNHEARD_OF_SURFACE"
    )


def test_a_tiny_solid_that_cannot_be_read_is_left_out_by_every_command(run, tmp_path):
    assert "left out of the mass" in agree_on(run, tmp_path, with_unreadable_ball(0.5, tmp_path), 27000)


def test_an_assembly_can_ignore_or_replace_a_solid_that_cannot_be_read(run, measure, tmp_path):
    assert "UNHEARD_OF_SURFACE" in said(measure(with_unreadable_ball(20, tmp_path), status=1))
    listed = run("inspect", tmp_path / "a.step")
    assert "UNHEARD_OF_SURFACE" in said(listed)
    _, dome = (solid["path"] for solid in listed["solids"])

    def build(rule, status):
        recipe = {
            "name": "a",
            "defaults": {"density": 1000},
            "assembly": {"source": "a.step", "parts": [{"select": dome, **rule}]},
            "links": {"a": {"select": ["**"]}},
        }
        (tmp_path / "a.yaml").write_text(json.dumps(recipe))
        return run("build", tmp_path / "a.yaml", "--out", tmp_path, status=status)

    assert "UNHEARD_OF_SURFACE" in said(build({"density": 500}, 1))
    assert build({"role": "ignored"}, 0)["models"][0]["mass"] == pytest.approx(0.027)
    assert build({"mass": 0.01, "fill": "hull"}, 0)["models"][0]["mass"] == pytest.approx(0.037)
