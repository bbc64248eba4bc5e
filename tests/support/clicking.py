"""A person at the play page."""

from pathlib import Path

from playwright.sync_api import expect

from abstract_games import records
from tests.support.chromium import IS_FIREFOX

expect.set_options(timeout=40_000)  # the computer's first move may have to compile the rules

SAVED_TEXT = """() => new Promise((resolve) => {
  URL.createObjectURL = (blob) => (resolve(blob.text()), "javascript:");
  HTMLAnchorElement.prototype.click = () => {};
  document.getElementById("save").click();
})"""


class Person:
    def __init__(self, page):
        self.page = page

    def start(
        self, game, *, level=None, side="First", position=None, rules=None, names=(), **parameters
    ):
        page = self.page
        page.click(f'[data-game="{game}"]')
        page.get_by_label("A friend, here" if level is None else "The computer").check()
        if level is not None:
            page.get_by_label(side, exact=True).check()
            page.get_by_label(str(level), exact=True).check()
        for number, name in enumerate(names, 1):
            page.fill(f"#name-{number}", name)
        if rules:
            page.select_option("#rule-set", rules)
        for name, value in parameters.items():
            page.select_option(f"#parameters [name={name}]", str(value))
        if position:
            page.click("text=Set up from a position")
            page.fill("#start", position)
        page.click("#begin")
        expect(page.locator("#setup")).to_be_hidden()
        return self

    def wait_for_turn(self):
        expect(self.page.locator(".viewer")).to_have_attribute("data-open", "true")

    def click(self, *names):
        """With a real mouse, but without waiting for frames in which to see that nothing moves."""
        for name in names:
            self.page.click(f'#board [data-target="{name}"], [data-button="{name}"]', force=True)

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def sees_position(self, text):
        expect(self.page.locator("#position")).to_have_text(text)

    def sees_moves(self, *moves):
        expect(self.page.locator("#moves button")).to_have_text(list(moves))

    def sees_marked(self, kind, names):
        for name in names:
            expect(
                self.page.locator(f'.{kind}:is([data-target="{name}"], [data-button="{name}"])')
            ).to_be_attached()
        expect(self.page.locator(f"#board .{kind}, #buttons .{kind}")).to_have_count(len(names))

    def marked(self, kind):
        found = self.page.locator(f"#board .{kind}, #buttons .{kind}")
        return set(
            found.evaluate_all("(all) => all.map((it) => it.dataset.target ?? it.dataset.button)")
        )

    def open(self, content):
        if isinstance(content, records.Record):
            content = records.dumps(content).encode()
        file = {"name": "club.game", "mimeType": "text/plain", "buffer": content}
        with self.page.expect_file_chooser() as chooser:
            self.page.click("#open")
        chooser.value.set_files(file)

    def saved(self, games=()):
        if IS_FIREFOX:  # whose downloads Playwright does not hear of
            (record,) = records.loads(self.page.evaluate(SAVED_TEXT), games)
            return record
        with self.page.expect_download() as download:
            self.page.click("#save")
        (record,) = records.read(Path(download.value.path()), games)
        return record
