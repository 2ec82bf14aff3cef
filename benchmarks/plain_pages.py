"""Ordinary lesson pages for timing builds: 10 kB each, all different, in Markdown that peers read too."""

from random import Random

_WORDS = """the a of and to in is that each with for model tree error data stage rate small large depth noise
split leaf mean residual curve point test training value step smaller reaches minimum before after grows
falls adds predicts sample loss gradient feature threshold"""


def plain_pages(count: int) -> dict[str, str]:
    """A home page and `count - 1` lessons, in chapters of 25, by path from the content folder."""
    names = [f"chapter-{number // 25}/lesson-{number}.md" for number in range(count - 1)]
    pages = {name: _page(Random(name), names) for name in names}
    return pages | {"index.md": "# Lessons\n\nA plain site.\n"}


def _page(random: Random, names: list[str]) -> str:
    def words(count: int) -> str:
        return " ".join(random.choices(_WORDS.split(), k=count))

    def paragraph() -> str:
        link = f"[{words(2)}](../{random.choice(names)})"
        formula = f"$F_{{{random.randrange(1000)}}}(x) + \\nu h(x)$"
        marked = [f"*{words(1)}*", f"**{words(2)}**", f"`{words(1)}`", link, formula]
        return "\n".join(f"{words(9).capitalize()} {mark} {words(7)}." for mark in random.sample(marked, 4))

    parts = [f"---\ntitle: {words(3).capitalize()}\ndescription: {words(12).capitalize()}.\n---"]
    for section in range(6):
        parts += [f"## {words(3).capitalize()}", paragraph(), paragraph(), paragraph()]
        rows = "\n".join(f"| {words(1)} | {random.random():.3f} | {words(3)} |" for _ in range(5))
        parts += [
            "\n".join(f"- {words(10)}" for _ in range(5)),
            f"$$\n\\frac{{1}}{{{random.randrange(2, 1000)}}} \\sum_i (y_i - F(x_i))^2\n$$",
            f"| Name | Value | Note |\n|---|--:|---|\n{rows}",
            f"```python\nfor stage in range({random.randrange(1000)}):\n    residual = y - prediction\n"
            f"    prediction += {random.random():.2f} * fit(X, residual)  # {words(3)}\n```",
        ][2 * (section % 2) :][:2]
    return "\n\n".join(parts) + "\n"
