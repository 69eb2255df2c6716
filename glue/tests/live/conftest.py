import pytest

from support.processes import start_server
from support.streams import TRANSPORTS


@pytest.fixture(params=TRANSPORTS)
def open_stream(request):
    return request.param


@pytest.fixture(scope="module")
def other_server(shared_stack):
    """A second process on the same database."""
    with start_server(shared_stack.settings) as server:
        yield server
