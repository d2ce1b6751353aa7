"""The steps of docs/tutorial.md in the page. A test follows them, and benchmarks/screenshot.py takes their pictures."""

# A point on the front of the lens, with the boom level.
ON_LENS = [0.134, 0.002, 0.087]


def follow(driver, show=lambda name: None):
    """`show` is called at each point of which the tutorial has a picture."""
    page = driver.page
    show("draft")

    driver.select("Default material", "petg")
    for words, mass in ("pan servo", "sts3215"), ("tilt servo", "sts3215"), ("camera", "40 g"):
        page.get_by_label("Search").fill(words)
        page.keyboard.press("Enter")
        driver.enter("Mass", mass)
        if words == "tilt servo":
            show("mass")
    page.get_by_label("Search").fill("")

    driver.choose("joint yoke_joint")
    driver.enter("Name", "pan")
    driver.enter("Lower limit in °", -150)
    driver.enter("Upper limit in °", 150)
    driver.select("Actuator", "sts3215")

    driver.choose("joint camera_joint")
    driver.enter("Name", "tilt")
    driver.press("Flip")
    driver.slide("Position", -30)
    driver.press("Zero here")
    show("zero")
    for end, degrees in ("lower", -15), ("upper", 90):
        driver.slide("Position", degrees)
        driver.press(f"Set the {end} limit here")
    driver.select("Actuator", "sts3215")

    driver.button("rest").click()
    page.keyboard.press("Escape")
    page.keyboard.press("f")
    driver.click(ON_LENS)
    page.get_by_label("Axis that points out").select_option("x")
    page.get_by_label("Name of the frame").fill("lens")
    show("frame")
    driver.enter("Name of the frame", "lens")
    driver.press("Accept all")
