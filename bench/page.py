"""The game page in a slowed-down Chromium."""

from playwright.sync_api import sync_playwright

from bench.camp import Seated
from tests import programs
from tests.browser.party import PHONE, QUIET_FLAGS

SLOW_NETWORK = {"offline": False, "latency": 40, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
TRANSFERRED = "() => performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
# Usable is when the socket is live and the board's picture has arrived.
NOTE_LIVE = """new MutationObserver(() => (window.liveAt ??= performance.now()))
  .observe(document, {subtree: true, attributeFilter: ["data-link"]})"""
USABLE = """() => Math.max(liveAt, ...performance.getEntriesByType("resource")
  .filter(entry => entry.name.includes("/camp-")).map(entry => entry.responseEnd))"""
COUNT_FRAMES = """() => {
  window.gaps = [];
  let last;
  const tick = (now) => { if (last) gaps.push(now - last); last = now; requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}"""


def load_and_pan(url: str, table: Seated) -> dict[str, float]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=programs.chromium(), args=QUIET_FLAGS)
        context = browser.new_context(**PHONE)  # type: ignore[arg-type]
        context.add_cookies([{"name": "friday_token", "value": table.tokens[1], "url": url}])
        context.add_init_script(NOTE_LIVE)
        context.request.get(f"{url}/t/{table.id}")  # the server's first render compiles its templates
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        figures = {}
        for visit in ("first", "second"):
            page.goto(f"{url}/t/{table.id}", wait_until="networkidle")
            page.locator("body[data-link=live]").wait_for()
            figures[f"{visit}_kilobytes"] = round(page.evaluate(TRANSFERRED) / 1000)
            figures[f"{visit}_usable_ms"] = round(page.evaluate(USABLE))

        tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        page.keyboard.press("Escape")
        page.wait_for_timeout(1000)
        page.evaluate(COUNT_FRAMES)
        touch = {"x": 195, "y": 350, "gestureSourceType": "touch"}
        for scale, distance in ((1.5, 150), (0.75, -150)):
            tools.send("Input.synthesizePinchGesture", touch | {"scaleFactor": scale, "relativeSpeed": 100})
            tools.send(
                "Input.synthesizeScrollGesture",
                touch | {"xDistance": distance, "yDistance": distance, "speed": 200},
            )
        gaps = page.evaluate("gaps")
        browser.close()
    return figures | {
        "frames": len(gaps),
        "dropped_frames": sum(round(gap / 16.7) - 1 for gap in gaps if gap > 25),
    }
