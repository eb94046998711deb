"""Older browsers: the linter, the wake lock's second try, and the notice."""

import json
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.servers import MissingProgram
from tests.browser.table_kit import host_table, sit

ROOT = Path(__file__).parents[2]
LINT = """
import { ESLint } from "eslint";
const [filePath, ...samples] = process.argv.slice(1);
const eslint = new ESLint();
for (const sample of samples) {
  const [{ messages }] = await eslint.lintText(sample, { filePath });
  console.log(messages.some(({ fatal, ruleId }) => fatal || ruleId.startsWith("support/")));
}"""
# For each kind of file, whether each sample is refused.
SAMPLES = {
    "static/css/sample.css": {
        "a:has(b) { top: 0; }": True,
        "a { b { top: 0; } }": True,
        "a { top: 1cqh; }": True,
        "a { --size: 1cqmin; }": True,
        "a { container-type: size; }": True,
        "a { user-select: none; }": True,
        "a { overflow: clip; }": True,
        "a { grid-template-rows: subgrid; }": True,
        "a { place-content: safe center; }": True,
        "a { color: color-mix(in srgb, red, blue); }": True,
        "a { color: red; color: color-mix(in srgb, var(--face), blue); }": True,
        'a::after { content: "x" / ""; }': True,
        "@container (min-width: 1px) { a { top: 0; } }": True,
        "@media (width < 1px) { a { top: 0; } }": True,
        '@property --size { syntax: "*"; inherits: true; }': True,
        "@media (max-width: 1px) { a:is(b) { height: 1dvh; } }": False,
        "a { -webkit-user-select: none; user-select: none; }": False,
        "a { overflow: hidden; overflow: clip; }": False,
        "@supports selector(:has(*)) { a:has(b) { top: 0; } }": False,
    },
    "static/js/sample.js": {
        "AbortSignal.timeout(1);": True,
        "Object.groupBy([], String);": True,
        "new OffscreenCanvas(1, 1);": True,
        "requestIdleCallback(print);": True,
        "navigator.userActivation;": True,
        "[].toSorted();": True,
        'new Intl.NumberFormat("en", { roundingMode: "trunc" });': True,
        "document.forms[0].requestSubmit();": True,
        "document.body.checkVisibility();": True,
        "/(?<=a)b/;": True,
        "/a/v;": True,
        "class A { static {} }": True,
        'document.querySelector("a:has(b)");': True,
        'matchMedia("(width < 1px)");': True,
        "structuredClone([].at(-1));": False,
    },
    "templates/sample.html": {
        '<link media="(width < 1px)">': True,
        '<link media="(max-width: 1px)">': False,
    },
}
# As in WebKit, the lock is given only during a tap.
WAKE_LOCK_NEEDS_TAP = """
window.locks = {refused: 0, held: []};
navigator.wakeLock.request = async () => {
    if (!["pointerup", "click"].includes(window.event?.type)) {
        locks.refused += 1;
        throw new DOMException("", "NotAllowedError");
    }
    locks.held.push(new EventTarget());
    return Object.assign(locks.held.at(-1), {release() {}});
};"""


@pytest.mark.parametrize("path", SAMPLES)
def test_the_linter_refuses_what_is_too_new(path):
    if not (ROOT / "node_modules" / "eslint").exists():
        raise MissingProgram("ESLint is not installed (install Node.js, then run `npm ci`).")
    command = ["node", "--input-type=module", "--eval", LINT, path, *SAMPLES[path]]
    verdicts = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    assert dict(zip(SAMPLES[path], map(json.loads, verdicts), strict=True)) == SAMPLES[path]


def test_a_wake_lock_that_was_refused_or_taken_back_is_asked_for_at_the_next_tap(site, page):
    page.add_init_script(WAKE_LOCK_NEEDS_TAP)
    host_table(page, site.url)
    sit(page, "pobi")
    assert page.evaluate("locks.refused > 0 && locks.held.length === 0")
    page.locator("#prompt").dblclick()
    assert page.evaluate("locks.held.length") == 1
    page.evaluate("locks.held[0].dispatchEvent(new Event('release'))")
    page.locator("#prompt").click()
    assert page.evaluate("locks.held.length") == 2


@pytest.mark.parametrize(("language", "words"), [("en", "too old"), ("ko", "오래되어")])
def test_only_an_older_browser_is_told_the_minimum(site, new_page, language, words):
    def without_dvh(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace("dvh", "unknown"))

    page = new_page(size=(360, 640), language=language)
    code = host_table(page, site.url)
    notice = page.locator(".old-browser")
    expect(notice).to_be_hidden()
    page.route("**/*.css", without_dvh)
    for path in ("/", f"/t/{code}/"):
        page.goto(site.url + path)
        expect(notice).to_be_in_viewport(ratio=1)
        expect(notice).to_contain_text(words)
        expect(notice).to_contain_text("15.4")
