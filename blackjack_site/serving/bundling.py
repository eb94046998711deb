"""Joins a page's ES modules into one file, and its stylesheets too, so that a phone fetches few files.

It knows only the forms of `import` and `export` that our scripts use, and refuses any other. That keeps it
small enough to run when the server starts, with no Node and no generated files in the repository.
"""

import posixpath
import re
from collections.abc import Callable, Iterable
from pathlib import Path

_SCRIPT_TAG = re.compile(r"""<script type="module" src="{% static '([^']+)' %}">""")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_LATER_IMPORT = re.compile(r'\bimport\("([^"]+)"\)')
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)
_UNKNOWN_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
# Each module runs once, when it is first asked for, which is the order in which a browser would run them.
# The names have a `$` so that no module's own can hide them.
_LOADER = """const $loaded = new Map();
function $load(name) {
  if (!$loaded.has(name)) $loaded.set(name, $modules[name]());
  return $loaded.get(name);
}
"""


def scripts_in(template_folders: Iterable[Path]) -> set[str]:
    """The modules that pages load, by their static names."""
    templates = (path for folder in template_folders for path in Path(folder).rglob("*.html"))
    return {name for path in templates for name in _SCRIPT_TAG.findall(path.read_text(encoding="utf-8"))}


def bundle(entry: str, read: Callable[[str], str]) -> str:
    """`read` gives a module's source, without comments, from its static name."""
    bodies: dict[str, str] = {}

    def add(name: str, importers: tuple[str, ...]) -> str:
        if name in importers:
            raise ValueError(f"{' imports '.join((*importers, name))}, in a circle")
        if name not in bodies:
            bodies[name] = _as_function_body(name, read(name), lambda other: add(other, (*importers, name)))
        return name

    add(entry, ())
    functions = "".join(f'"{name}"() {{\n{body}\n}},\n' for name, body in bodies.items())
    return f'const $modules = {{\n{functions}}};\n{_LOADER}$load("{entry}");\n'


def with_imported_styles(stylesheet: Path) -> str:
    return _STYLE_IMPORT.sub(
        lambda found: with_imported_styles(stylesheet.parent / found[1]),
        stylesheet.read_text(encoding="utf-8"),
    )


def _as_function_body(name: str, source: str, add: Callable[[str], str]) -> str:
    def load(relative: str) -> str:
        return f'$load("{add(posixpath.normpath(posixpath.join(posixpath.dirname(name), relative)))}")'

    exported = [found[2] for found in _EXPORT.finditer(source)]
    body = _EXPORT.sub(r"\1", source)
    body = _IMPORT.sub(lambda found: f"const {found[1].replace(' as ', ': ')} = {load(found[2])};", body)
    body = _LATER_IMPORT.sub(lambda found: f"Promise.resolve({load(found[1])})", body)
    if unknown := _UNKNOWN_FORM.search(body):
        raise ValueError(f"{name} has a statement that cannot be bundled: {unknown[0]}")
    return f"{body}\nreturn {{ {', '.join(exported)} }};"
