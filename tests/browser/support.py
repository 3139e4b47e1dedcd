"""Starting a dashboard on loopback, and using it as a visitor does."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from typing import NamedTuple

DASHBOARD = [sys.executable, "-m", "streamlit", "run", "app.py"]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


class Server(NamedTuple):
    address: str
    pid: int


def chromium_path():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serving(command, folder, env=None, flags=("--server.address=127.0.0.1",)):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [*command, *flags, f"--server.port={port}", "--server.headless=true"]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + 60
            while not is_listening("127.0.0.1", port):
                assert process.poll() is None, "the server stopped while starting"
                assert time.monotonic() < deadline, "the server did not start"
                time.sleep(0.1)
            yield Server(f"http://127.0.0.1:{port}", process.pid)
        finally:
            # Asked to stop, Streamlit can wait for ever on a browser that is still connected.
            process.kill()


def is_listening(host, port):
    with socket.socket() as probe:
        probe.settimeout(2)
        return probe.connect_ex((host, port)) == 0


def settle(page):
    page.wait_for_selector('[data-test-script-state="notRunning"]')


def reload(page):
    settle(page)
    page.reload()


def box(page, label):
    return page.get_by_label(label, exact=True).and_(page.locator("input"))


def enter(page, label, text):
    box(page, label).fill(text)
    box(page, label).press("Enter")


def answer(page):
    return page.get_by_test_id("stAlertContentInfo")


def error(page):
    return page.get_by_test_id("stAlertContentError")


def notice(page):
    return page.get_by_test_id("stAlertContentWarning")


def go_to(page, title):
    page.get_by_role("button", name="Pages").click()
    page.get_by_test_id("stPopoverBody").get_by_role("link", name=title).click()
    page.get_by_role("heading", name=title).wait_for()
