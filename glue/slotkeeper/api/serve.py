"""`slotkeeper serve`."""

import asyncio
import logging
import os
import resource
import signal
from contextlib import ExitStack, suppress
from tempfile import TemporaryDirectory
from typing import cast

import uvicorn

from slotkeeper.api.protocol import BoundedProtocol, create_websocket_protocol
from slotkeeper.api.supervisor import run_web_process, supervise_web_processes
from slotkeeper.db.preflight import check_database
from slotkeeper.logs import configure_logging
from slotkeeper.settings import Settings, get_database_urls
from slotkeeper.vault import Vault

# Also limits a request's arrival. It exceeds the 60 s after which common proxies close an idle connection.
KEEP_ALIVE_TIMEOUT_SECONDS = 75
SHUTDOWN_TIMEOUT_SECONDS = 20
MAX_WEBSOCKET_MESSAGE_BYTES = 1024

log = logging.getLogger(__name__)


def run_server(
    host: str, port: int, process_count: int, app_factory: str = "slotkeeper.api.app:create_app"
) -> None:
    settings = Settings.from_environment()
    # Validate here, so that a configuration error is one message instead of a traceback from each process.
    Vault(settings.encryption_keys)
    for url in get_database_urls("DATABASE").values():
        check_database(url)

    with suppress(ValueError):  # Every watcher uses a socket. Some systems reject an unlimited soft limit.
        _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    # uvicorn raises SIGTERM again after a graceful shutdown, which would make the exit status nonzero.
    signal.signal(signal.SIGTERM, lambda *_: None)

    config = uvicorn.Config(
        app_factory,
        factory=True,
        interface="asgi3",
        host=host,
        port=port,
        access_log=False,
        server_header=False,
        log_config=None,
        log_level="warning",  # At lower levels, uvicorn logs each WebSocket's address and query.
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_keep_alive=KEEP_ALIVE_TIMEOUT_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_TIMEOUT_SECONDS,
        http=BoundedProtocol,
        ws=cast(type[asyncio.Protocol], create_websocket_protocol),
        ws_max_size=MAX_WEBSOCKET_MESSAGE_BYTES,
        ws_per_message_deflate=False,
    )
    configure_logging()
    log.info("starting", extra={"fields": {"host": host, "port": port, "processes": process_count}})
    with ExitStack() as cleanup:
        if settings.metrics_token:
            # prometheus_client reads this variable on import, in each web process.
            metrics_directory = cleanup.enter_context(TemporaryDirectory(prefix="slotkeeper-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_directory
        if process_count > 1:
            supervise_web_processes(config, process_count)
        else:
            run_web_process(config)
