"""A first visit to a table, with an empty cache, on a line like a slow 4G one."""

import shutil
import statistics

from playwright.async_api import Browser, async_playwright

RUNS = 5
LINE = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
_IS_USABLE = "document.body?.dataset.connection === 'open' && performance.now()"


async def measure(url: str) -> str:
    async with async_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        async with await playwright.chromium.launch(executable_path=program) as browser:
            times_ms, requests = zip(*[await _visit(browser, url) for _ in range(RUNS)], strict=True)
    return f"{max(requests)} requests, usable after {statistics.median(times_ms):,.0f} ms"


async def _visit(browser: Browser, url: str) -> tuple[float, int]:
    async with await browser.new_context(viewport={"width": 390, "height": 844}, bypass_csp=True) as context:
        page = await context.new_page()
        requests: list[object] = []

        def count(request: object) -> None:
            requests.append(request)

        page.on("request", count)
        page.on("websocket", count)
        devtools = await context.new_cdp_session(page)
        await devtools.send("Network.enable")
        await devtools.send("Network.emulateNetworkConditions", LINE)
        await page.goto(url, wait_until="commit")
        return await (await page.wait_for_function(_IS_USABLE)).json_value(), len(requests)
