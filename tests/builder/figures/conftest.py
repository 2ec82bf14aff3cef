from types import ModuleType

import pytest

from builder import Figure, Panel
from builder.figures.bake import bake


@pytest.fixture
def baked():
    """Bake one figure, or one chart in a figure with these options."""

    def baked(shown, **options):
        module = ModuleType("figures")
        module.fig = shown if isinstance(shown, Figure) else Figure(Panel(shown, "A chart."), **options)
        return bake(module)

    return baked


@pytest.fixture
def panel(baked):
    """What the template gets for a chart's panel."""
    return lambda *given, **options: baked(*given, **options).blocks["fig"]["context"]["panels"][0]
