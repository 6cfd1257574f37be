"""Remakes the README's pictures from the demo: `python -m docs.screenshots`. It needs Chromium on PATH."""

import json
import shutil
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests import dice
from tests.servers import Server

IMAGES = Path(__file__).parent / "images"
PHONE, LAPTOP = (390, 844), (1366, 768)
HOST = "laptop.test"
FLAGS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--disable-background-networking", "--disable-component-update"]


def picture(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def side_by_side(pictures: list[Image.Image], gap: int = 48) -> Image.Image:
    width, height = pictures[0].size
    row = Image.new("RGBA", ((width + gap) * len(pictures) - gap, height))
    for place, each in enumerate(pictures):
        row.paste(each, ((width + gap) * place, 0))
    return row


def shoot(browser: Browser, server: Server, russian_server: Server) -> dict[str, Image.Image]:
    def screen(path: str, size: tuple[int, int], russian: bool = False) -> Page:
        page = browser.new_page(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=1.5,
            locale="ru" if russian else "en-GB",
            color_scheme="light" if russian else "dark",
        )
        page.goto(f"http://{HOST}:{(russian_server if russian else server).port}{path}")
        if path.startswith("/seat/"):
            page.get_by_role("main").get_by_role("button").click()
        page.wait_for_selector("[data-connection=live]")
        page.wait_for_selector("[data-lazy]:not(details:not([open]) *)", state="detached")
        return page

    def roll(page: Page, name: str, *faces: int) -> None:
        dice.script(*faces, data=server.data)
        page.get_by_role("button", name=name).first.click()

    godbound, polymorph = json.loads(server.manage("demo", "--json")).values()
    gm, ilsa = screen(polymorph["gm"], LAPTOP), screen(polymorph["players"][0]["link"], PHONE)
    display = screen(polymorph["display"], LAPTOP)
    gm.get_by_title("Set, or give a reason").click()
    gm.get_by_label("Set Darkness").fill("5")
    gm.keyboard.press("Enter")
    expect(ilsa.get_by_role("status", name="Darkness")).to_contain_text("Twilight")
    roll(ilsa, "Roll Mental", 4)
    ilsa.get_by_label("What it costs").fill("the torch goes out")
    asking = picture(ilsa)
    ilsa.get_by_role("button", name="Pay the price").click()
    expect(display.get_by_role("log")).to_contain_text("the torch goes out")

    gm, maren = screen(godbound["gm"], LAPTOP), screen(godbound["players"][0]["link"], PHONE)
    russian_demo = json.loads(russian_server.manage("demo", "--json"))["godbound"]
    russian = screen(russian_demo["players"][2]["link"], PHONE, russian=True)
    gm.get_by_role("button", name="Reveal all to players").click()
    gm.get_by_role("button", name="Start a fight").click()
    maren.get_by_role("checkbox", name="Harbour pilot").check()
    roll(maren, "Roll Wisdom", 11)
    for page in (maren, gm):
        expect(page.get_by_role("log")).to_contain_text("Harbour pilot")
    maren.evaluate("scrollTo(0, 0)")
    phones = side_by_side([picture(maren), asking, picture(russian)])
    return {"display": picture(display), "phones": phones, "dashboard": picture(gm)}


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "en"), env={"LANGUAGE": "en"}) as server,
        Server(Path(folder, "ru"), env={"LANGUAGE": "ru"}) as russian_server,
        sync_playwright() as driver,
    ):
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        chromium = driver.chromium.launch(executable_path=program, args=FLAGS)
        IMAGES.mkdir(exist_ok=True)
        for name, image in shoot(chromium, server, russian_server).items():
            image.save(IMAGES / f"{name}.webp", quality=88)
