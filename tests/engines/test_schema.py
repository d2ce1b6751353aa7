"""The JSON Schema of recipes is written by hand, so these tests hold it to the reader."""

import copy
import json
import re
import subprocess
from collections import defaultdict

import pytest
import trimesh
from conftest import BINARY, ROOT
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

SCHEMA = json.loads((ROOT / "pipeline/recipe/src/schema.json").read_text(encoding="utf-8"))
VALIDATOR = Draft7Validator(SCHEMA)
# YAML 1.2, as in the reader and in editors: `on` is text, and `1e-3` a number.
load = YAML(typ="safe", pure=True).load

# Like no key or word, so the reader lists all that it knows.
UNKNOWN = "qqqqqq"
LIMB = "{parameters: {size: 0.1}, variants: {plain: }, links: {bone: {shape: {sphere: $size}, mass: 1}}}"
# It has every kind of mapping, and every choice of words.
WHOLE = load("""
version: 1
name: whole
variants: {other: {name: other}}
base: {type: planar, axis: y, x: {damping: 1}}
materials: {soft: {extends: rubber}}
defaults: {material: soft, fill: {shell: 1 mm}, overlap: add, unit: mm, up: y, visual: decimate, collision: hull}
collision: {method: primitives, kinds: [box], max_shapes: 20}
assembly: {source: peg.obj, up: z, forward: x, overlap: add, parts: [{select: '*', role: full, attach: none}],
  corrections: [{base: '*'}]}
parts:
  block: {shape: {box: [0.1, 0.1, 0.1]}, color: [1, 0, 0]}
  motor:
    inertial: {mass: 1, center_of_mass: [0, 0, 0], inertia: {ixx: 2, iyy: 3, izz: 4}, about: origin, products: negative}
links:
  a: {parts: [block, {part: motor}], expect_mass: {mass: 2.1 kg, tolerance: 5%}}
  b:
    shape: {cylinder: {radius: 0.1, length: 0.1}}
    visual: {method: decimate, format: stl, strict: true}
    collision: {method: decompose, max_hulls: 4, regions: [{sphere: {radius: 0.1}, tolerance: 1 mm}]}
  c: {shape: {sphere: 0.1}, collision: {shapes: [{sphere: 0.1}]}}
  d: {source: tetrahedron.obj, fill: hull}
  e: {select: '*'}
instances: {limb: {recipe: limb.yaml, parent: a, mirror: y}}
actuators: {servo: {type: position, kp: 10, armature: 0.1, compliance: {stiffness: 100}}}
joints:
  first: {type: revolute, parent: a, child: b, xyz: [0, 0, 0], axis: z, range: [-1, 1], spring: {stiffness: 1},
    actuator: servo}
  second: {type: continuous, parent: a, child: c, xyz: [0, 0, 0], axis: [0, 0, 1], mimic: {joint: first}}
  third: {type: fixed, parent: a, child: d, xyz: [0, 0, 0]}
  fourth: {type: fixed, parent: a, child: e, at: {part: '*', shaft: 20 mm}}
loops: {pin: {type: ball, parent: b, child: c}}
tendons: {cable: {joints: {first: 5 mm}, actuator: {type: force}}}
frames:
  tip: {link: b}
  middle: {link: e, at: {part: '*', point: center, axes: part}}
  top: {link: e, at: {part: '*', face: z}}
sensors:
  place: {type: pose, frame: tip, noise: {position: 1 mm}}
  motion: {type: imu, frame: tip, noise: {gyro: 0.1}}
  load: {type: force_torque, frame: tip, noise: {force: 1}}
groups: {arm: [first]}
poses: {home: {first: 0, base: [0, 0, 0]}}
self_collision: {exclude: [[b, c]]}
simulation: {integrator: euler, solver: cg, contacts: firm}
waive: [{code: mass-ratio, reason: it is a test}]
formats: [urdf]
ros2: {package: whole}
passthrough: {mjcf_attributes: {gravity: [0, 0, -1]}, mjcf_replaces: [keyframe]}
""")
SCENE = load("""
name: yard
terrain:
  hill: {type: slope, angle: 0.1, size: [2, 2], patches: {wet: {x: [0, 1], friction: 0.2}}}
objects:
  peg: {source: peg.obj, unit: mm, mass: 0.05, motion: free, on: hill, region: {x: [-1, 1], y: [-1, 1]}}
  limb: {recipe: limb.yaml, xyz: [0, 0, 3], factors: {mass: 2}, semantics: {category: bone}}
lights: {lamp: {type: point, xyz: [0, 0, 3]}}
cameras: {eye: {xyz: [1, 1, 1]}}
success: {done: {object: limb, on: hill}}
splits: {hard: {gravity: [0, 0, -20]}}
""")
TETRAHEDRON = "v 0 0 0\nv 90 0 0\nv 0 90 0\nv 0 0 90\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n"


@pytest.fixture
def errors(run, tmp_path):
    """Checks a recipe, which may include `whole.yaml`, and returns the reader's errors."""
    meshes = {
        "tetrahedron.obj": TETRAHEDRON,
        "peg.obj": trimesh.creation.cylinder(10, 30).export(file_type="obj"),
    }
    for name, text in ({"limb.yaml": LIMB, "whole.yaml": json.dumps(WHOLE)} | meshes).items():
        (tmp_path / name).write_text(text, encoding="utf-8")

    def errors(recipe):
        path = tmp_path / "recipe.yaml"
        path.write_text(recipe if isinstance(recipe, str) else json.dumps(recipe), encoding="utf-8")
        return [each for each in run("check", path, status=None)["findings"] if each["severity"] == "error"]

    return errors


def complaints(recipe):
    return [f"{error.json_path}: {error.message}" for error in VALIDATOR.iter_errors(recipe)]


def walk(value, path=()):
    """Yields a value and all within it, each after its path."""
    yield path, value
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(inner, (*path, key))


def at(value, path):
    return at(value[path[0]], path[1:]) if path else value


def places(kind):
    """Each of the two recipes with the path of each value of a kind in it."""
    return [(whole, path) for whole in (WHOLE, SCENE) for path, value in walk(whole) if isinstance(value, kind)]


def whole_with(path, value, whole=WHOLE):
    recipe = copy.deepcopy(whole)
    at(recipe, path[:-1])[path[-1]] = value
    return recipe


def target(schema):
    return at(SCHEMA, schema["$ref"].split("/")[1:])


def branches(schema):
    """Yields a schema, and those that it applies to the same value, unless that is a distribution."""
    if schema == {"$ref": "#/definitions/distribution"}:
        return
    if isinstance(schema, dict) and "$ref" in schema:
        yield from branches(target(schema))
    elif isinstance(schema, dict):
        yield schema
        for inner in [*schema.get("allOf", []), *schema.get("anyOf", []), schema.get("then"), schema.get("else")]:
            yield from branches(inner)


def schemas_at(path):
    """The schemas that may apply to the value at a path of a recipe."""

    def inner(schema, key):
        if isinstance(key, int):
            return schema.get("items")
        return schema.get("properties", {}).get(key, schema.get("additionalProperties"))

    found = list(branches(SCHEMA))
    for key in path:
        found = [branch for schema in found for branch in branches(inner(schema, key))]
    return found


def schemas_with(keyword):
    """By path, but for those in conditions, which only repeat what stands elsewhere."""
    found = ((path, each) for path, each in walk(SCHEMA) if not {"if", "then"} & set(path))
    return {path: each for path, each in found if isinstance(each, dict) and keyword in each}


def listed(found):
    """The keys or words that the reader offers in place of the unknown one."""
    [remedy] = {error["remedy"] for error in found if UNKNOWN in error["message"]}
    assert remedy.startswith("use one of: "), remedy
    return set(remedy.removeprefix("use one of: ").split(", "))


def test_the_schema_is_draft_7_and_its_references_hide_no_rule():
    Draft7Validator.check_schema(SCHEMA)
    assert SCHEMA["$schema"] == Draft7Validator.META_SCHEMA["$id"]
    references = [each for _, each in walk(SCHEMA) if isinstance(each, dict) and "$ref" in each]
    assert [each for each in references if not set(each) <= {"$ref", "description"}] == []
    assert {id(each) for each in SCHEMA["definitions"].values()} <= {id(target(each)) for each in references}


def test_every_property_has_a_description():
    def is_described(schema):
        return "description" in schema or ("/properties/" in schema.get("$ref", "") and is_described(target(schema)))

    owners = schemas_with("properties").items()
    properties = {(*path, key): each for path, owner in owners for key, each in owner["properties"].items() if each}
    assert len(properties) > 200
    assert [path for path, each in properties.items() if not is_described(each)] == []


@pytest.mark.parametrize(
    "path", sorted([*ROOT.glob("recipes/**/*.yaml"), *ROOT.glob("tests/engines/*.yaml")]), ids=lambda path: path.name
)
def test_an_example_is_valid(path):
    assert complaints(load(path.read_text(encoding="utf-8"))) == []


def test_the_yaml_in_the_docs_is_valid():
    # The YAML in team.md is for CI services.
    paths = [ROOT / "README.md", *(path for path in ROOT.glob("docs/*.md") if path.name != "team.md")]
    pages = [path.read_text(encoding="utf-8") for path in paths]
    blocks = [load(block) for page in pages for block in re.findall(r"^```yaml\n(.*?)^```", page, re.S | re.M)]
    assert len(blocks) > 10
    for block in blocks:
        is_of_part = block and set(block) <= set(SCHEMA["definitions"]["part"]["properties"])
        assert complaints({"parts": {"example": block}} if is_of_part else block or {}) == []


@pytest.mark.parametrize(
    "change",
    [
        "",
        "version: '1'",
        "name: 007",
        "frames: {true: {link: a}, 12: {link: a}}\nsensors: {place: {frame: true}, load: {frame: 12}}",
        "joints:\nlinks: {b: {visual: , collision: }}\nbase:\nmaterials: {bare: }",
        "sensors: {place: remove, load: {noise: remove}}\nsimulation: {solver: remove}\nformats: remove",
        "base: remove\nposes: {home: {base: remove}}",
        "frames: {one: &one {link: a, xyz: [1e-3, 2 mm, pi * 1 mm]}, two: {<<: *one, link: b}}",
        "parameters: {n: 4, way: hull, größe: [1, 1, 1]}\nparts: {spare: {shape: {box: $größe}, collision: $way}}",
        "parameters: {n: 4}\nlinks: {b: {collision: {max_hulls: 2 * $n, strict: 'true'}}}",
        "parameters: {eye: {type: camera, frame: tip, fov: 60 deg, resolution: [64, 48]}}\nsensors: {eye: $eye}",
        "defaults: {unit: Millimetres, color: '#F80', material: Rubber}",
        "links: {c: {collision: {shapes: remove, shape: {sphere: 0.1, xyz: [0, 0, 0]}}}, d: {wall: none}}",
        "joints: {third: {type: ball, range: 40 deg}, second: {mimic: first}}",
        "instances: {limb: {prefix: '', variant: [plain], override: {parameters: {size: 0.2}, links: {bone: }}}}",
        "waive: {code: asymmetry, link: [a, b], joint: first, reason: 1}\nformats: mjcf\nros2:",
    ],
)
def test_what_the_reader_accepts_is_valid(errors, change):
    recipe = f"include: whole.yaml\n{change}"
    assert errors(recipe) == []
    assert complaints(load(recipe)) == []


@pytest.mark.parametrize(
    ("change", "is_valid"),
    [
        ("count: {integer: [1, 2]}, mass: {normal: {mean: 50 g, sd: 5 g, bounds: [40 g, 60 g]}}", True),
        ("mass: {log_uniform: [0.01, 0.1]}, rpy: [0, 0, {uniform: [0, 1]}], color: {choice: ['#f00', '#00f']}", True),
        (
            "source: remove, unit: remove, shape: {choice: [{sphere: 0.1}, {box: [0.1, 0.1, 0.1]}], weights: [1, 2]}",
            True,
        ),
        ("mass: {uniform: [1]}", False),
        ("mass: {normal: {mean: 1, sd: 1}}", False),
        ("mass: {triangular: [1, 2]}", False),
        ("material: {choice: []}", False),
    ],
)
def test_both_judge_a_distribution_alike(errors, tmp_path, change, is_valid):
    (tmp_path / "scene.yaml").write_text(json.dumps(SCENE), encoding="utf-8")
    recipe = f"include: scene.yaml\nobjects: {{peg: {{{change}}}}}"
    assert [errors(recipe) == [], complaints(load(recipe)) == []] == [is_valid] * 2


def test_a_parameter_or_a_removal_may_stand_for_any_value():
    for path, _ in walk(WHOLE):
        if path and path != ("version",):
            for word in ("$value", "remove"):
                section = whole_with(path, word)[path[0]]
                assert complaints({path[0]: section}) == []


@pytest.mark.parametrize(
    "mistake",
    [
        "version: 2",
        "name: [a, b]",
        "link: {}",
        "base: free",
        "frames: [tip]",
        "frames: {tip: a}",
        "frames: {tip: {xyz: [0, 0]}}",
        "frames: {tip: {xyz: 0 0 0}}",
        "frames: {tip: {rpy: [0, 0, [1]]}}",
        "defaults: {mass: 1}",
        "defaults: {unit: furlong}",
        "defaults: {color: red}",
        "defaults: {color: [255, 0, 0]}",
        "defaults: {fill: shell}",
        "links: {b: {colour: '#ff0000'}}",
        "links: {b: {mass: -1}}",
        "links: {b: {mass: }}",
        "links: {b: {mass: true}}",
        "links: {b: {shape: box}}",
        "links: {b: {shape: {}}}",
        "links: {b: {shape: {sphere: 1, box: [1, 1, 1]}}}",
        "links: {b: {shape: {capsule: {radius: 1}}}}",
        "links: {b: {collision: convex}}",
        "links: {b: {collision: {max_hulls: 0}}}",
        "links: {b: {collision: {max_hulls: 2.5}}}",
        "links: {b: {collision: {max_hulls: many}}}",
        "links: {b: {collision: {regions: [{sphere: 1}]}}}",
        "links: {b: {visual: {strict: yes}}}",
        "links: {a: {parts: block}}",
        "joints: {first: {type: hinge}}",
        "joints: {first: {axis: Z}}",
        "joints: {first: {type: revolute, range: 90 deg}}",
        "joints: {first: {range: [0, 1, 2]}}",
        "joints: {first: {actuator: [servo]}}",
        "joints: {first: {actuator: {type: position, kp: 1, kd: 1}}}",
        "tendons: {cable: {joints: [first]}}",
        "groups: {arm: first}",
        "poses: {home: [0, 0]}",
        "self_collision: {exclude: [b, c]}",
        "simulation: {time_step: 2}",
        "waive: [{code: asymmetry}]",
        "formats: [vrml]",
        "formats: []",
        "ros2: {package: My-Robot}",
        "variants: {other: {include: limb.yaml}}",
        "instances: {limb: {override: {links: {bone: {weight: 1}}}}}",
    ],
)
def test_a_mistake_is_refused_by_both(errors, mistake):
    recipe = f"include: whole.yaml\n{mistake}"
    assert errors(recipe) != []
    assert complaints(load(recipe)) != []


def test_each_mapping_has_the_keys_of_the_reader(errors):
    known = defaultdict(set)
    for whole, path in (each for each in places(dict) if each[1] != ("terrain",)):
        schemas, recipe = schemas_at(path), whole_with((*path, UNKNOWN), 1, whole)
        found = [error for error in errors(recipe) if error["message"].startswith("unknown key")]
        closed = [each for each in schemas if each.get("additionalProperties") is False]
        assert bool(found) == bool(closed), path
        barred = {key for each in schemas for key, inner in each.get("properties", {}).items() if inner is False}
        for schema in closed:
            assert complaints({path[0]: recipe[path[0]]} if path else recipe) != [], path
            known[id(schema)] |= listed(found)
            # The keys of `noise` depend on the sensor's type, and a robot has others than a scene.
            if schema is SCHEMA:
                assert listed(found) <= set(schema["properties"]) - barred, path
            elif path[-1:] != ("noise",):
                assert listed(found) == set(schema["properties"]) - barred, path
    for path, schema in schemas_with("additionalProperties").items():
        if schema["additionalProperties"] is False and "distribution" not in path:
            assert known[id(schema)] == set(schema["properties"]), path


def test_each_choice_has_the_words_of_the_reader(errors):
    compared = set()
    for whole, path in places(str):
        for schema in (each for each in schemas_at(path) if "enum" in each):
            assert listed(errors(whole_with(path, UNKNOWN, whole))) == set(schema["enum"]), path
            compared.add(id(schema))
    assert [path for path, each in schemas_with("enum").items() if id(each) not in compared] == [
        ("properties", "version")
    ]


def test_the_materials_on_offer_are_the_built_in_ones():
    done = subprocess.run([BINARY, "inertia", "part.step", "--material", UNKNOWN], capture_output=True, text=True)
    [built_in] = re.findall(r"use one of: (.*)", done.stderr)
    assert set(SCHEMA["definitions"]["materialName"]["examples"]) == set(built_in.split(", "))
