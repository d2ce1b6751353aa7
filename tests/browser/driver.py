"""The page, as a user handles it. Lengths are in metres, in the root link's frame."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).parents[2]
# Software WebGL, and none of Chromium's own traffic.
CHROMIUM_FLAGS = ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"]
# In milliseconds, for a build on a busy machine.
PATIENCE = 60_000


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
        self.page.wait_for_function("() => probe.isSettled()", timeout=PATIENCE)

    def await_build(self):
        self.page.wait_for_function("() => probe.standing() != 'sketched'", timeout=PATIENCE)
        self.page.wait_for_selector("#progress:empty", state="attached", timeout=PATIENCE)

    def await_edit(self):
        """Returns what the page says of it."""
        self.page.wait_for_selector("#changes[aria-busy=false] h3", timeout=PATIENCE)
        return self.page.locator("#changes").inner_text()

    def button(self, name):
        """The last of that name, as the card of the selection comes last."""
        return self.page.get_by_role("button", name=name, exact=True).last

    def row(self, name):
        """`name` starts with its kind, as in "part boom"."""
        return self.page.get_by_role("treeitem", name=name, exact=True)

    def choose(self, *rows):
        for index, name in enumerate(rows):
            self.row(name).locator(".title").click(modifiers=["Control"] if index else [])

    def press(self, name):
        """Makes an edit with a button. This and the next two return what the page says of it."""
        self.button(name).click()
        return self.await_edit()

    def enter(self, label, text):
        field = self.page.get_by_label(label, exact=True)
        field.fill(str(text))
        field.press("Enter")
        return self.await_edit()

    def select(self, label, value):
        self.page.get_by_label(label, exact=True).select_option(value)
        return self.await_edit()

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

    def drag(self, start, end):
        self.page.mouse.move(*self.on_screen(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.on_screen(end), steps=12)
        self.page.mouse.up()

    def color(self, point):
        x, y = self.on_screen(point)
        shot = self.page.screenshot(clip={"x": round(x), "y": round(y), "width": 1, "height": 1})
        return np.array(Image.open(io.BytesIO(shot)).convert("RGB"), dtype=int)[0, 0]

    def canvas(self):
        self.settle()
        return Image.open(io.BytesIO(self.page.locator("canvas").screenshot())).convert("RGB")

    def details(self, kind):
        return self.page.locator(f"#details .{kind}")
