"""The page, as a user handles it. Lengths are in metres, in the root link's frame."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).parents[2]


class Driver:
    def __init__(self, page):
        self.page, self.errors, self.requests = page, [], []
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, url):
        self.page.goto(url)
        self.page.wait_for_selector("h1")
        return self

    def settle(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def slider(self, joint):
        return self.page.get_by_role("slider", name=joint, exact=True)

    def slide(self, joint, value):
        """In degrees or millimetres, as the page has them."""
        self.slider(joint).fill(str(value))

    def position(self, joint):
        return float(self.slider(joint).input_value())

    def links(self):
        """By name, the matrices that the links are drawn with."""
        return {name: np.reshape(it, (4, 4)).T for name, it in self.page.evaluate("probe.links()").items()}

    def camera(self):
        self.settle()
        return self.page.evaluate("probe.camera()")

    def on_screen(self, point):
        self.settle()
        return self.page.evaluate("(point) => probe.onScreen(point)", [float(each) for each in point])

    def click(self, point):
        self.page.mouse.click(*self.on_screen(point))

    def color(self, point):
        x, y = self.on_screen(point)
        shot = self.page.screenshot(clip={"x": round(x), "y": round(y), "width": 1, "height": 1})
        return np.array(Image.open(io.BytesIO(shot)).convert("RGB"), dtype=int)[0, 0]

    def canvas(self):
        self.settle()
        return Image.open(io.BytesIO(self.page.locator("canvas").screenshot())).convert("RGB")

    def details(self, kind):
        return self.page.locator(f"#details .{kind}")
