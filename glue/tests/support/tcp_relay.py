"""A loopback TCP relay in front of PostgreSQL, whose connections can go silent as in a failover."""

import selectors
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass

from psycopg.conninfo import conninfo_to_dict, make_conninfo


@dataclass
class _Link:
    client: socket.socket
    server: socket.socket
    is_silent: bool = False


class TcpRelay:
    """A silent connection stays open at both ends, and its data is acknowledged and discarded."""

    def __init__(self, url):
        target = conninfo_to_dict(url)
        self._target = (target["host"], int(target.get("port", 5432)))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._links = []
        self._marker = None
        self._is_stopping = False
        self._thread = threading.Thread(target=self._run_event_loop)
        self.silences_new_connections = False
        self.marker_seen = threading.Event()

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_exception):
        self._is_stopping = True
        self._thread.join()
        self._listener.close()
        for link in self._links:
            link.client.close()
            link.server.close()

    def rewrite_url(self, url):
        return make_conninfo(url, host="127.0.0.1", port=self._listener.getsockname()[1], sslmode="disable")

    def silence_open_connections(self):
        for link in list(self._links):
            link.is_silent = True

    def silence_connection_on_marker(self, marker):
        self._marker = marker

    def _run_event_loop(self):
        with selectors.DefaultSelector() as selector:
            selector.register(self._listener, selectors.EVENT_READ)
            while not self._is_stopping:
                for key, _ in selector.select(0.05):
                    if key.data is None:
                        self._accept_connection(selector)
                    elif not self._forward_data(key.data, key.fileobj):
                        selector.unregister(key.fileobj)

    def _accept_connection(self, selector):
        client, server = self._listener.accept()[0], socket.create_connection(self._target)
        self._links.append(link := _Link(client, server, self.silences_new_connections))
        for endpoint in (client, server):
            endpoint.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(endpoint, selectors.EVENT_READ, link)

    def _forward_data(self, link, source):
        """Returns false once `source` has closed."""
        data = b""
        with suppress(OSError):
            data = source.recv(65536)
        if self._marker and source is link.client and self._marker in data:
            self._marker, link.is_silent = None, True
            self.marker_seen.set()
        if not link.is_silent:
            destination = link.server if source is link.client else link.client
            with suppress(OSError):
                if data:
                    destination.sendall(data)
                else:
                    destination.shutdown(socket.SHUT_WR)
        return bool(data)
