"""Work one figure through its native controls, and read what it shows."""

from typing import Any, Self, cast

from playwright.sync_api import Locator, expect


class Figure:
    """A `<figure>` in an open page. Whatever changes it returns once the change is drawn."""

    def __init__(self, element: Locator) -> None:
        self.element = element

    def wait_live(self) -> Self:
        """Scroll to the figure and wait for it to come alive."""
        self.element.evaluate("figure => figure.scrollIntoView({behavior: 'instant'})")
        expect(self.element).to_have_attribute("data-state", "live", timeout=20_000)
        self.settle()
        return self

    def settle(self) -> None:
        """Wait until the latest change is on screen."""
        self.element.evaluate("async figure => { await figure.stagewise.settled; await probes.painted() }")

    @property
    def name(self) -> str:
        """The figure's id."""
        return cast(str, self.element.get_attribute("id"))

    @property
    def state(self) -> dict[str, Any]:
        """Each control's value."""
        return dict(self.element.evaluate("figure => figure.stagewise.state"))

    @property
    def controls(self) -> list[str]:
        """The names of the native controls."""
        return list(self.element.evaluate("figure => probes.controlNames(figure)"))

    def input(self, control: str) -> Locator:
        """A control's native element; for radio buttons, the checked one."""
        return self.element.locator(f'input[name="{control}"]:not([type=radio]:not(:checked))')

    def set(self, **values: object) -> None:
        """Give controls these values."""
        for control, value in values.items():
            self.element.evaluate("(figure, args) => probes.set(figure, ...args)", [control, value])

    def move(self, control: str, position: int) -> None:
        """Move a control to its nth position; -1 is the last."""
        self.element.evaluate("(figure, args) => probes.move(figure, ...args)", [control, position])

    def press(self, button: str) -> None:
        """Click the button with this accessible name."""
        self.element.get_by_role("button", name=button, exact=True).click()
        self.settle()

    def readout(self, name: str) -> str:
        """A readout's text."""
        return self.element.locator(f'output[name="{name}"]').inner_text()

    def rows(self, panel: int = 0) -> dict[str, list[dict[str, Any]]]:
        """The rows that a chart now draws, by table."""
        return dict(self.element.evaluate("(figure, panel) => figure.stagewise.rows(panel)", panel))

    def drawing(self) -> list[str]:
        """The markup of each SVG now shown."""
        return list(self.element.locator("svg:visible").evaluate_all("all => all.map(svg => svg.outerHTML)"))

    def point(self, panel: int, x: object = None, y: object = None) -> tuple[float, float]:
        """Scroll to a chart and place data coordinates in the window. An omitted one is the middle."""
        left, top = self.element.evaluate("(figure, args) => probes.point(figure, ...args)", [panel, x, y])
        return left, top

    def click(self, panel: int, x: object = None, y: object = None) -> None:
        """Click a chart at data coordinates."""
        self.element.page.mouse.click(*self.point(panel, x, y))
        self.settle()
