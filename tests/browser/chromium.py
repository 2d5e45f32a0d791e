"""Finds a Chromium for Playwright to drive."""

import os
import shutil
import subprocess
import sys
import warnings
from pathlib import Path

_NAMES = [
    # It has no windows or toolbars to build, so a phone opens in half the time.
    "chromium-headless-shell",
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
]
_USUAL_PLACES = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
ADVICE = (
    "The browser tests need Chromium or Chrome. Install one (on Debian: apt install chromium),"
    " or set WHIST_CHROMIUM to its path."
)
# Loopback counts as secure, which would hide what a phone on plain http cannot do.
PLAIN_HOST = "table.test"
ARGUMENTS = [f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--no-proxy-server"]
_UNWANTED = [
    # Each window would load its toolbar as web pages, and each visit would build a new frame.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI"),
    *("WebUIReloadButton", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    "RenderDocument",
    # Chromium reads only the last such list, so this one repeats what Playwright's has.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "ThirdPartyStoragePartitioning"),
    *("AvoidCorsURLLoaderRestartOnRedirect", "LensOverlay", "MediaRouter", "OptimizationHints"),
    *("NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
]
THRIFTY = [
    f"--disable-features={','.join(_UNWANTED)}",
    # Fewer processes, and so fewer messages between them.
    *("--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"),
    *("--disable-site-isolation-trials", "--num-raster-threads=1"),
]


def find_chromium(playwright):
    executable = _look_for_chromium(playwright)
    if executable is None:
        # pytest shows warnings unasked, but not the reason for a skip.
        warnings.warn(ADVICE, stacklevel=1)
    return executable


def _look_for_chromium(playwright):
    if chosen := os.environ.get("WHIST_CHROMIUM"):
        return shutil.which(chosen)
    if found := next(filter(None, map(shutil.which, _NAMES + _USUAL_PLACES)), None):
        return found
    own = Path(playwright.chromium.executable_path)
    tried = Path(sys.prefix, "tried-browser-download")
    if not own.exists() and not tried.exists():
        tried.touch()
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    return str(own) if own.exists() else None
