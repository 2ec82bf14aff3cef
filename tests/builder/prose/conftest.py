from pathlib import Path
from types import SimpleNamespace

import pytest

from builder.errors import BuildError
from builder.figures.baked import Baked, Block
from builder.prose import rendering
from tests.support.project import ENGLISH

CONTROLS = {
    "rate": ["0.03", "0.3", "1"],
    "stage": [str(stage) for stage in range(201)],
    "target": ["sine", "a & b"],
    "show-truth": ["true", "false"],
}


def block(id, controls=None, needs=None, **markdown):
    return Block(template="", id=id, context={}, markdown=markdown, controls=controls, needs=needs)


@pytest.fixture(scope="session")
def render():
    """Render text on a page that has these values, two figures, a table and a challenge."""

    def render(text, caption="", urls=None, **values):
        blocks = {
            "explorer": block("explorer", CONTROLS, caption=caption),
            "by_hand": block("by-hand", {}),
            "table": block("table"),
            "challenge": block("challenge", needs="explorer"),
        }
        baked = Baked(values, {"grid": "it is too large. Index it."}, blocks, {}, {}, {}, 0, [])
        article = rendering.render(text, Path("page.md"), baked, ENGLISH)

        def place(placement):
            name, text, number = placement
            return f'<figure id="{blocks[name]["id"]}">{number}: {text.get("caption", "")}</figure>'

        html = article.html(urls or [link.url for link in article.links], place)
        return SimpleNamespace(**article._asdict(), html=html)

    return render


@pytest.fixture(scope="session")
def inline(render):
    """The HTML inside a page's only paragraph."""
    return lambda text, **values: render(text, **values).html.removeprefix("<p>").removesuffix("</p>")


@pytest.fixture(scope="session")
def problems(render):
    """The line and message of each problem on a page that must fail."""

    def problems(text, **values):
        with pytest.raises(BuildError) as caught:
            render(text, **values)
        assert {problem.file for problem in caught.value.problems} == {Path("page.md")}
        return [(problem.line, problem.message) for problem in caught.value.problems]

    return problems
