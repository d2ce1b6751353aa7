"""The stated error of a STEP solid's volume holds, on random booleans whose volumes are known by other means.

BOOLEANS=2000 runs more of them.
"""

import math
import os
import random

import pytest
from scipy.integrate import quad
from solids import as_splines, ball, box, common, cone, cut, fuse, is_made_right, moved, ring, rod, step_text

COUNT = int(os.environ.get("BOOLEANS", "160"))


def integral(function, low, high):
    return quad(function, low, high, epsabs=0, epsrel=1e-11, limit=500)[0]


def lens_area(first, second, apart):
    """The area that two discs share."""
    if apart >= first + second:
        return 0.0
    if apart <= abs(first - second):
        return math.pi * min(first, second) ** 2
    area = 0.0
    for own, other in [(first, second), (second, first)]:
        angle = math.acos(max(-1.0, min(1.0, (apart**2 + own**2 - other**2) / (2 * apart * own))))
        area += own**2 * (angle - math.sin(angle) * math.cos(angle))
    return area


def ball_volume(radius):
    return 4 / 3 * math.pi * radius**3


def slender(draw, most):
    """A ratio from 1 to `most`, evenly spread over its orders of magnitude."""
    return most ** draw.random()


def two_balls(draw, size):
    other = size * draw.uniform(0.3, 1)
    apart = draw.uniform(size - 0.9 * other, size + 0.9 * other)
    shared = math.pi * (size + other - apart) ** 2 * (apart**2 + 2 * apart * (size + other) - 3 * (size - other) ** 2)
    shared /= 12 * apart
    operation, volume = draw.choice(
        [(common, shared), (cut, ball_volume(size) - shared), (fuse, ball_volume(size) + ball_volume(other) - shared)]
    )
    return operation(ball(size), ball(other, (0.6 * apart, 0, 0.8 * apart))), volume


def bored_ball(draw, size):
    bore = size * draw.uniform(0.1, 0.45)
    apart = draw.uniform(0, 0.95 * size - bore)
    heights = [math.sqrt(size**2 - reach**2) for reach in (apart + bore, abs(apart - bore))]

    def section(z):
        return lens_area(math.sqrt(size**2 - z**2), bore, apart)

    shared = 2 * (math.pi * bore**2 * heights[0] + integral(section, *heights) + integral(section, heights[1], size))
    operation, volume = draw.choice([(common, shared), (cut, ball_volume(size) - shared)])
    return operation(ball(size), rod(bore, 4 * size, (0, apart, -2 * size))), volume


def drilled_rod(draw, size):
    length = 3 * size * slender(draw, 300)
    bore = size * draw.uniform(0.1, 0.6)
    apart = draw.uniform(0, 0.95 * size - bore)
    shared = integral(
        lambda angle: 4 * (bore * math.cos(angle)) ** 2 * math.sqrt(size**2 - (apart + bore * math.sin(angle)) ** 2),
        -math.pi / 2,
        math.pi / 2,
    )
    drill = rod(bore, 4 * size, (-2 * size, apart, length / 2), (1, 0, 0))
    operation, volume = draw.choice([(common, shared), (cut, math.pi * size**2 * length - shared)])
    return operation(rod(size, length), drill), volume


def shaved_ring(draw, size):
    major = 1.5 * size * slender(draw, 1000)
    height = size * draw.uniform(-0.9, 1.3)
    angle = math.acos(max(-1.0, -height / size))
    block = box((-2 * major, -2 * major, -2 * size), (2 * major, 2 * major, height))
    return common(ring(major, size), block), 2 * math.pi * major * size**2 * (angle - math.sin(2 * angle) / 2)


def bored_cone(draw, size):
    length = size * slender(draw, 100)
    bore = size * draw.uniform(0.1, 0.3)
    apart = draw.uniform(0, 0.9 * size - bore)
    reaches = [0, abs(apart - bore), apart + bore, size]
    stretches = zip(reaches, reaches[1:], strict=False)
    shared = length / size * sum(integral(lambda reach: lens_area(reach, bore, apart), *ends) for ends in stretches)
    return cut(cone(size, length), rod(bore, 3 * length, (0, apart, -length))), math.pi * size**2 * length / 3 - shared


def thin_bowl(draw, size):
    inner = size * (1 - 0.3 / slender(draw, 100))
    height = inner * draw.uniform(-0.8, 0.8)
    caps = [math.pi * (radius + height) ** 2 * (2 * radius - height) / 3 for radius in (size, inner)]
    block = box((-2 * size,) * 3, (2 * size, 2 * size, height))
    return common(cut(ball(size), ball(inner)), block), caps[0] - caps[1]


def slanted_tube(draw, size):
    inner = size * (1 - 0.3 / slender(draw, 100))
    length = 2 * size * slender(draw, 100)
    wedge = moved(box((-3 * size, -3 * size, 0), (3 * size,) * 3), (1, 1, 0), draw.uniform(0, 0.5), (0, 0, length))
    tube = cut(rod(size, length + size), rod(inner, length + size))
    return cut(tube, wedge), math.pi * (size**2 - inner**2) * length


def foil_with_hole(draw, size):
    side = 2 * size * slender(draw, 3000)
    bore = side * draw.uniform(0.1, 0.4)
    plate = box((-side / 2, -side / 2, 0), (side / 2, side / 2, size))
    return cut(plate, rod(bore, 3 * size, (0, 0, -size))), (side**2 - math.pi * bore**2) * size


FAMILIES = [two_balls, bored_ball, drilled_rod, shaved_ring, bored_cone, thin_bowl, slanted_tube, foil_with_hole]


@pytest.mark.parametrize("family", FAMILIES)
def test_the_true_error_is_never_above_the_stated_one(run, tmp_path, family):
    bounds = []
    for seed in range(COUNT // len(FAMILIES)):
        draw = random.Random(f"{family.__name__} {seed}")
        size = 0.01 * slender(draw, 1e4)
        shape, volume = family(draw, size)
        if draw.random() < 0.3:
            shape = as_splines(shape)
        if not is_made_right(shape, volume):
            continue
        shift = [size * slender(draw, 100) * draw.gauss() for _ in range(3)]
        shape = moved(shape, [draw.gauss() for _ in range(3)], draw.uniform(0, math.tau), shift)
        (tmp_path / "a.step").write_text(step_text(shape, tmp_path))
        found = run("inertia", tmp_path / "a.step", "--density", "1")
        error = abs(found["volume"] - volume * 1e-9)
        assert error <= found["volume_error"], f"seed {seed}"
        assert error < 1e-5 * found["volume"], f"seed {seed}"
        bounds.append(found["volume_error"] / found["volume"])
    assert len(bounds) > 0.8 * COUNT / len(FAMILIES)
    assert sorted(bounds)[len(bounds) // 2] < 1e-5
