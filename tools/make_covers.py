"""Draw each game's cover.svg as cover.jpg, since chats show no SVG for a link.

python -m tools.make_covers
"""

from playwright.sync_api import sync_playwright

from app.engine.registry import GAMES
from app.folders import STATIC
from tests import programs


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=programs.chromium()).new_page(
            viewport={"width": 1200, "height": 675}
        )
        for game in GAMES.values():
            folder = STATIC / game.package
            drawing = (folder / "cover.svg").read_text("utf-8")
            page.set_content(
                f"<style>body {{ margin: 0 }} svg {{ width: 100vw; height: 100vh }}</style>{drawing}"
            )
            page.screenshot(path=folder / "cover.jpg", quality=82)


if __name__ == "__main__":
    main()
