"""Every lesson comes alive and follows a control in Firefox and in WebKit."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.support.ui import WebDriverWait

from tests.support.server import serve
from tests.support.sites import lesson_slugs


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"Install {names[0]}; `make release-check` does so on Debian."
    return found


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield driver


@pytest.mark.parametrize("slug", lesson_slugs())
def test_a_slider_redraws_its_figure(driver, course, slug):
    with serve(course) as address:
        driver.get(f"{address}{slug}/")
        track = driver.find_element("css selector", "figure .track")
        figure = track.find_element("xpath", "ancestor::figure")
        driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", track)
        wait = WebDriverWait(driver, 30, poll_frequency=0.05)
        wait.until(lambda _: figure.get_attribute("data-state") == "live")

        def shown():
            return driver.execute_script("return arguments[0].querySelector('.panels').innerHTML", figure)

        def slide_to(share):
            across = int(share * track.size["width"])
            ActionChains(driver).move_to_element_with_offset(track, across, 0).click().perform()
            driver.execute_async_script(
                "Promise.resolve(arguments[0].stagewise.settled).then(() => arguments[1]())", figure
            )

        slide_to(0.45)
        right = shown()
        slide_to(-0.45)
        wait.until(lambda _: shown() != right and figure.get_attribute("data-state") == "live")
