"""One real server and one WebKit for all these tests. `.ci/webkit` gives them a screen."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver

from benchmarks.harness import LOOPBACK
from tests.served import laptop, server  # noqa: F401

from .phone import Phone


@pytest.fixture(scope="session")
def webkit(laptop, tmp_path_factory):  # noqa: F811
    if not (executable := shutil.which("WebKitWebDriver")):
        pytest.fail("These tests need WebKitGTK. On Debian: apt install webkit2gtk-driver")
    folder = tmp_path_factory.mktemp("webkit")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(Path(__file__).with_name("window.py"))
    options.add_argument(str(folder))
    options.set_capability("browserName", "Phone")
    # With the server as its proxy, WebKit reaches it by a name that does not count as secure.
    proxy = {"proxyType": "manual", "httpProxy": f"{LOOPBACK}:{laptop.port}"}
    options.set_capability("proxy", proxy)
    with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(executable)) as driver:
        driver.command_executor.client_config.timeout = 20
        yield Phone(driver, folder)


@pytest.fixture
def phone(webkit, server, request):  # noqa: F811
    faults = webkit.folder / "faults.txt"
    faults.write_text("")
    webkit.open(server.link())
    assert webkit.run("return [isSecureContext, innerWidth]") == [False, 390]
    yield webkit
    webkit.picture(request.node.name)
    assert faults.read_text() == ""
