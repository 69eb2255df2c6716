"""The parent process of `slotkeeper serve --workers 2`."""

import signal

import psutil
import pytest

from support.processes import start_server, wait_until


def list_web_processes(server):
    children = psutil.Process(server.pid).children()
    return {
        child for child in children if "--multiprocessing-fork" in child.as_dict(["cmdline"], [])["cmdline"]
    }


@pytest.mark.parametrize("cause", ["crash", "sighup"])
def test_supervisor_replaces_web_processes(stack, cause):
    with start_server(stack.settings, "--workers", 2) as server:
        old_processes = list_web_processes(server)
        assert len(old_processes) == 2

        if cause == "sighup":
            server.send_signal(signal.SIGHUP)
        else:
            for process in old_processes:
                process.kill()

        wait_until(lambda: len(list_web_processes(server) - old_processes) == 2)
        assert stack.http.get(f"{server.url}/healthz").status_code == 200
        new_processes = list_web_processes(server)
        server.terminate()
        assert server.wait(30) == 0
        assert not any(process.is_running() for process in old_processes | new_processes)
