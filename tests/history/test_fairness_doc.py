import subprocess
import sys
from pathlib import Path

from tables.engine import shoe


def test_the_documented_recipe_prints_what_it_says_and_what_the_engine_deals():
    page = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text(encoding="utf-8")
    recipe = page.partition("```python")[2].partition("```")[0]
    printed = subprocess.run(
        [sys.executable, "-c", recipe], capture_output=True, text=True, check=True
    ).stdout

    seed = bytes(range(32))
    dealt = [shoe.card_of(number) for number in shoe.shuffled(seed, ["9f2c", "00ab"], 1)]
    assert printed.split() == [shoe.commitment_of(seed)[:16], *dealt[:6]]
    assert recipe.endswith(f"# {printed}")
