"""Draw docs/explorer.png, the README's picture, from the built site."""

from tests.support.chromium import chromium
from tests.support.sites import REPOSITORY
from tests.support.tab import new_tab

with chromium() as browser, new_tab(browser, device_scale_factor=1.5) as tab:
    tab.open((REPOSITORY / "site/gradient-boosting/index.html").as_uri())
    explorer = tab.figure("explorer").element
    explorer.evaluate("figure => Object.assign(figure.style, {padding: '20px', boxSizing: 'content-box'})")
    tab.figure("explorer").element.screenshot(path=REPOSITORY / "docs/explorer.png")
