"""Building, checking, converting and drafting."""

import base64
import html
import io
import os
import pickle
import re
import warnings
from pathlib import Path

import assetbuild
import mujoco
import numpy as np
import PIL.Image
import pytest
import yaml
from conftest import ASSETS, RECIPES, block, command, files

pytestmark = pytest.mark.filterwarnings("error::assetbuild.AssetbuildWarning")
PENDULUM = RECIPES / "pendulum.yaml"
TERRAIN = RECIPES / "scenes/terrain.yaml"
# Its hinge has an actuator that cannot lift it.
WEAK = {
    "name": "weak",
    "base": "fixed",
    "defaults": {"density": 2000},
    "links": {
        "post": {"shape": {"sphere": 0.05}},
        "arm": {"parts": [{"shape": {"sphere": 0.05}, "xyz": [1, 0, 0]}]},
    },
    "joints": {
        "hinge": {
            "type": "revolute",
            "parent": "post",
            "child": "arm",
            "axis": "y",
            "range": [-1, 1],
            "actuator": {"type": "servo", "stall_torque": 1, "no_load_speed": 5},
        }
    },
}


def test_a_build_has_the_bytes_of_the_command():
    recipe = RECIPES / "rover.yaml"
    [expected] = command("build", recipe, "--out", "theirs", "--cache-dir", "their-cache")["models"]
    model = assetbuild.build(recipe, out="ours", jobs=1)
    assert (model.name, model.path, model.mass) == ("rover", Path("ours/rover").absolute(), expected["mass"])
    assert files("ours") == files("theirs")


def test_the_command_finds_the_modules_steps_in_the_cache():
    recipe = block(source=ASSETS / "arm/finger.step", material="pla")
    assetbuild.build(recipe)
    recipe["links"]["body"]["source"] = str(ASSETS / "arm/finger.step")
    Path("block.yaml").write_text(yaml.safe_dump(recipe), encoding="utf-8")
    steps = command("build", "block.yaml", "--out", "again")["steps"]
    assert {step["stage"] for step in steps} >= {"load", "inertia", "collision", "visual"}
    assert {step["status"] for step in steps} == {"cached"}


@pytest.mark.parametrize("name", ["pendulum", "cartpole", "quadruped"])
def test_a_dict_builds_as_its_file_does(name):
    file = RECIPES / f"{name}.yaml"
    assetbuild.build(file, out="file")
    assetbuild.build(yaml.safe_load(file.read_text(encoding="utf-8")), folder=RECIPES, out="dict", cache_dir="other")
    assert files("dict") == files("file")


def test_a_dict_may_hold_numpy_values_and_any_text():
    name = 'a: "b" \\ #c \N{ROBOT FACE} \N{NO-BREAK SPACE}<&>'
    body = {"shape": {"box": np.array([0.1, 0.2, 0.3])}, "mass": np.float32(0.5), "xyz": (1e-7, np.int64(0), 0)}
    model = assetbuild.build({"name": "odd", "links": {name: body}}, formats="mjcf").to_mujoco()
    assert model.body(name).mass == 0.5
    assert model.body(name).ipos[0] == 1e-7


def test_a_changed_dict_gives_a_changed_model():
    for mass in 1, 2:
        assert assetbuild.build(block(shape={"sphere": 0.1}, mass=mass)).mass == mass


def test_a_model_that_was_replaced_does_not_load_its_successor():
    light, heavy = [assetbuild.build(block(shape={"box": [0.1] * 3}, mass=mass)) for mass in (1, 2)]
    assert heavy.to_mujoco().body_mass.sum() == pytest.approx(2)
    for use in light.to_mujoco, light._repr_mimebundle_:
        with pytest.raises(assetbuild.Error, match="no longer holds this model"):
            use()
    assert len({light, assetbuild.build(block())}) == 1
    assert light.to_mujoco().body_mass.sum() == pytest.approx(1)


def test_results_outlive_a_change_of_folder(monkeypatch):
    model = assetbuild.build(block())
    scene = assetbuild.build(os.path.relpath(TERRAIN), cache_dir="steps")
    draft = assetbuild.draft(ASSETS / "pan_tilt.step")
    Path("a/b").mkdir(parents=True)
    monkeypatch.chdir("a/b")
    assert model.to_mujoco().body_mass.sum() == pytest.approx(1)
    assert "image/png" in scene._repr_mimebundle_()
    with pytest.warns(assetbuild.AssetbuildWarning):
        assetbuild.check(draft)
    assert not any(Path().iterdir())


def test_variants_and_formats_are_chosen():
    model = assetbuild.build(PENDULUM, variants="long", formats=["urdf", "sdf"])
    assert {path.name for path in model.path.glob("pendulum_long.*")} == {"pendulum_long.urdf", "pendulum_long.sdf"}
    with pytest.raises(assetbuild.Error, match="mjcf"):
        model.to_mujoco()


def test_errors_have_their_places_in_a_file():
    Path("wrong.yaml").write_text("name: a\nlinks:\n  b: {shape: {sphere: 1}, mass: -1}\n  c: {sorce: x}\n")
    with pytest.raises(assetbuild.Error) as caught:
        assetbuild.build("wrong.yaml")
    first, second, *_ = caught.value.messages
    assert first.location == (Path("wrong.yaml"), 3, 33)
    assert second.location.line == 4
    assert any("`source`" in message.remedy for message in caught.value.messages)
    assert str(caught.value).startswith(f"wrong.yaml:3:33: {first.cause}; {first.remedy}\n")
    assert pickle.loads(pickle.dumps(caught.value)).messages == caught.value.messages


@pytest.mark.parametrize("side", ["3 kg", float("nan"), object(), {1, 2}])
def test_errors_have_their_keys_in_a_dict(side):
    with pytest.raises(assetbuild.Error) as caught:
        assetbuild.build(block(shape={"box": [1, side, 1]}, mass=1))
    [message] = caught.value.messages
    assert (message.keys, message.location) == (("links", "body", "shape", "box", 1), None)
    assert str(message).startswith("recipe['links']['body']['shape']['box'][1]: ")


def test_a_dict_that_holds_itself_is_refused():
    recipe = block()
    recipe["links"]["body"] = recipe
    with pytest.raises(assetbuild.ArgumentError, match="levels"):
        assetbuild.build(recipe)


def test_a_failure_leaves_the_earlier_model_whole():
    assetbuild.build(block())
    before = files("build")
    Path("broken.step").write_text("ISO-10303-21;\nHEADER;")
    with pytest.raises(assetbuild.Error, match="broken.step"):
        assetbuild.build(block(source="broken.step", mass=1))
    assert files("build") == before


def test_a_warning_is_issued_at_the_callers_line_and_is_listed():
    with pytest.warns(assetbuild.AssetbuildWarning) as issued:
        model = assetbuild.build(WEAK)
    assert [each.message.details for each in issued] == model.warnings
    assert {each.filename for each in issued} == {__file__}
    assert "actuator-weak" in [message.code for message in model.warnings]


def test_a_denied_warning_writes_no_model():
    with pytest.warns(assetbuild.AssetbuildWarning), pytest.raises(assetbuild.Error, match="deny_warnings="):
        assetbuild.build(WEAK, deny_warnings=True)
    assert not Path("build/weak").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        {"formats": ["urdf", "step"]},
        {"seed": -1},
        {"seed": 1.5},
        {"seed": 2**64},
        {"jobs": 0},
        {"jobs": 10**6},
        {"out": 3},
        {"cache_dir": ""},
        {"variants": [1]},
        {"deny_warnings": "no"},
        {"progress": "yes"},
        {"folder": "elsewhere"},
    ],
    ids=str,
)
def test_a_wrong_argument_is_named(arguments):
    with pytest.raises(assetbuild.ArgumentError, match=f"`{next(iter(arguments))}` cannot be"):
        assetbuild.build(PENDULUM, **arguments)
    assert not Path("build").exists()


@pytest.mark.parametrize("recipe", [None, 3, "", "absent.yaml", "nul\0.yaml", RECIPES])
def test_what_is_no_recipe_is_refused(recipe):
    with pytest.raises(assetbuild.Error):
        assetbuild.build(recipe)


def test_a_robot_stands_on_its_floor_in_mujoco():
    built = assetbuild.build(RECIPES / "quadruped.yaml")
    heights = []
    for floor in True, False:
        model = built.to_mujoco(floor=floor)
        data = mujoco.MjData(model)
        mujoco.mj_resetDataKeyframe(model, data, 0)
        start = data.qpos[2]
        mujoco.mj_step(model, data, round(1 / model.opt.timestep))
        heights.append(data.qpos[2] / start)
    assert heights[0] > 0.8
    assert heights[1] < 0


def test_scenes_have_the_bytes_of_the_command_and_differ_by_seed():
    command("build", TERRAIN, "--split", "train", "--seed", 5, "--count", 2, "--out", "theirs")
    scenes = assetbuild.build_scenes(TERRAIN, range(5, 7), split="train", out="ours")
    assert [scene.path for scene in scenes] == [Path.cwd() / f"ours/terrain/sets/train/{seed}" for seed in (5, 6)]
    assert [scene.seed for scene in scenes] == [5, 6]
    assert files("ours") == files("theirs")

    def ground(built):
        model = built.to_mujoco()
        return model.hfield_data.tobytes() + model.geom_pos.tobytes()

    assert ground(assetbuild.build(TERRAIN, seed=6, split="train")) == ground(scenes[1]) != ground(scenes[0])


@pytest.mark.parametrize("seeds", [range(0), range(-1, 3), range(0, 9, 2), range(10**7), [1, 2], 5], ids=str)
def test_seeds_must_be_a_range_within_the_limit(seeds):
    with pytest.raises(assetbuild.Error, match="seeds"):
        assetbuild.build_scenes(TERRAIN, seeds)


def test_a_robot_gives_no_scenes():
    with pytest.raises(assetbuild.Error, match="not a scene"):
        assetbuild.build_scenes(block(), range(2))


def test_a_model_and_a_scene_show_themselves():
    recipe = block()
    robot = assetbuild.build(recipe)
    [scene] = assetbuild.build_scenes(TERRAIN, range(1))
    for built in robot, scene, assetbuild.build(recipe, formats="sdf", out="other"):
        shown = pickle.loads(pickle.dumps(built))._repr_mimebundle_()
        picture = PIL.Image.open(io.BytesIO(base64.b64decode(shown["image/png"])))
        assert len(picture.getcolors(1 << 24)) > 20
        frame = re.fullmatch(r'<iframe sandbox="allow-scripts" [^<>]* srcdoc="([^"<>]*)"></iframe>', shown["text/html"])
        assert html.unescape(frame[1]).startswith("<!doctype html>")


URDF = """<robot name="m" xmlns:xacro="http://www.ros.org/wiki/xacro">{head}
  <link name="a">
    <inertial><mass value="{mass}"/><inertia ixx="1e-3" iyy="1e-3" izz="{izz}" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><box size="0.08 0.08 0.08"/></geometry></collision>
  </link>
</robot>"""


def test_a_check_raises_errors_and_returns_warnings():
    assert assetbuild.check(PENDULUM) == []
    with pytest.warns(assetbuild.AssetbuildWarning):
        assert "actuator-weak" in [message.code for message in assetbuild.check(WEAK)]
    Path("m.urdf").write_text(URDF.format(head="", mass=1, izz=3e-3))
    with pytest.raises(assetbuild.Error) as caught:
        assetbuild.check("m.urdf")
    [message] = caught.value.messages
    assert (message.code, message.link, message.location.line) == ("inertia-impossible", "a", 3)
    assert not Path("build").exists()


def test_a_conversion_has_the_bytes_of_the_command():
    urdf = assetbuild.build(RECIPES / "cartpole.yaml").path / "cartpole.urdf"
    flags = "--actuators velocity --collision spheres --max-shapes 9 --probe 10mm --collision-from visual --merge-fixed"
    expected = command("convert", urdf, "--out", "theirs", *flags.split())
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        budget = {"collision": "spheres", "max_shapes": 9, "probe": "10 mm", "cover_visuals": True}
        model = assetbuild.convert(urdf, out="ours", actuators="velocity", merge_fixed=True, **budget)
    assert files("ours") == files("theirs")
    assert [message.cause for message in model.warnings] == [each["message"] for each in expected["warnings"]]


def test_a_conversion_repairs_only_if_asked():
    Path("m.urdf").write_text(URDF.format(head="", mass=1, izz=3e-3))
    with pytest.raises(assetbuild.Error, match="repair=True"):
        assetbuild.convert("m.urdf", base="floating")
    with pytest.warns(assetbuild.AssetbuildWarning):
        assert assetbuild.convert("m.urdf", base="floating", repair=True).to_mujoco().nv == 6
    with pytest.raises(assetbuild.Error, match="`collision`"):
        assetbuild.convert("m.urdf", max_shapes=3)


def test_xacro_runs_in_the_callers_interpreter(monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    Path("m.xacro").write_text(URDF.format(head='<xacro:arg name="kg" default="1"/>', mass="$(arg kg)", izz=1.2e-3))
    assert assetbuild.convert("m.xacro", base="fixed", xacro_args={"kg": "1.25"}).mass == 1.25


def test_a_draft_is_that_of_the_command_and_can_be_checked_unsaved():
    assembly = ASSETS / "pan_tilt.step"
    expected = command("init", assembly, "--out", "robot/theirs.yaml")
    saved = assetbuild.draft(assembly, out="robot/ours.yaml")
    assert Path("robot/ours.yaml").read_bytes() == Path("robot/theirs.yaml").read_bytes() == saved.text.encode()
    assert saved.links == [link["name"] for link in expected["links"]]
    assert saved.joints == [joint["name"] for joint in expected["joints"]]
    with pytest.raises(assetbuild.Error, match="ours.yaml"):
        assetbuild.draft(assembly, out="robot/ours.yaml", up="x")
    assert Path("robot/ours.yaml").read_bytes() == saved.text.encode()

    with pytest.warns(assetbuild.AssetbuildWarning):
        codes = [message.code for message in assetbuild.check(assetbuild.draft(assembly))]
    assert codes == [finding["code"] for finding in command("check", "robot/ours.yaml")["warnings"]]
    assert [path.name for path in Path().glob("*.yaml")] == []
