"""The commands that run until stopped. Each imports only its own modules, to limit resident memory."""

# ruff: noqa: PLC0415

import os
from argparse import Namespace


def run_server(options: Namespace) -> None:
    if os.environ.get("SLOTKEEPER_DEMO") == "1" or os.environ.get("SLOTKEEPER_DEMO_MAIL"):
        from slotkeeper.devtools.demo import server

        server.run_server(options.host, options.port, options.workers)
    else:
        from slotkeeper.api import serve

        serve.run_server(options.host, options.port, options.workers)


def run_worker(_: Namespace) -> None:
    from slotkeeper.worker import loop

    loop.run_worker()


def run_demo(options: Namespace) -> None:
    from slotkeeper.devtools.demo.signals import StopRequest

    # Install the signal handlers before the slow import.
    with StopRequest() as stop_request:
        from slotkeeper.devtools.demo.supervisor import supervise_demo

        supervise_demo(options.data, options.port, options.workers, options.venues, stop_request)
