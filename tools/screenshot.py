"""Photograph the play page for the README and the manual. It needs Playwright and Chromium."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from abstract_games import records

ROOT = Path(__file__).parents[1]
PATH = ROOT / "docs" / "_static" / "play.png"
SEATS = {"First": "human", "Second": "computer", "Level": "5"}
MOVES = 44


def photograph(address: str) -> None:
    sample = next(iter(records.read(ROOT / "examples" / "sample.game")))
    record = records.Record(sample.game, sample.moves[:MOVES], tags=SEATS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1040, "height": 720}, device_scale_factor=1.5)
        page.goto(address)
        content = records.dumps(record).encode()
        page.set_input_files("#file", {"name": "a.game", "mimeType": "", "buffer": content})
        page.wait_for_selector("#board .legal")
        page.evaluate("document.activeElement.blur()")
        page.screenshot(path=PATH)


if __name__ == "__main__":
    command = [sys.executable, "-m", "abstract_games", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            photograph(server.stdout.readline().split()[2])
        finally:
            server.terminate()
