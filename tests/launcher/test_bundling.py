"""The browser tests run the bundles. These are about what the bundler refuses."""

import pytest

from blackjack_site.serving.bundling import bundle


def test_a_module_that_two_others_import_is_included_once():
    sources = {
        "js/page/main.js": 'import { one } from "./one.js";\nimport { shared as same } from "../shared.js";',
        "js/page/one.js": 'import { shared } from "../shared.js";\nexport function one() {}',
        "js/shared.js": "export const shared = 1;",
    }
    code = bundle("js/page/main.js", sources.get)
    assert code.count("const shared = 1;\nreturn { shared };") == 1
    assert 'const { shared: same } = $load("js/shared.js");' in code


@pytest.mark.parametrize(
    "statement",
    ["export let changing = 1;", "export default 1;", 'import all from "./main.js";', 'import "./x.js";'],
)
def test_a_form_that_it_does_not_know_is_refused(statement):
    with pytest.raises(ValueError, match="cannot be bundled"):
        bundle("main.js", lambda name: statement)


def test_imports_in_a_circle_are_refused():
    sources = {"a.js": 'import { b } from "./b.js";', "b.js": 'import { a } from "./a.js";'}
    with pytest.raises(ValueError, match=r"a\.js imports b\.js imports a\.js"):
        bundle("a.js", sources.get)
