from collections import Counter

import psycopg
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from support.stack import expect_json

OUTCOME_COUNTS = pytest.StashKey[Counter]()


def pytest_addoption(parser):
    parser.addoption(
        "--examples", type=int, default=10, metavar="N", help="base number of inputs per fuzz test"
    )


def pytest_terminal_summary(terminalreporter, config):
    for (test_name, outcome), count in sorted(config.stash.get(OUTCOME_COUNTS, {}).items()):
        terminalreporter.write_line(f"{count:8,} {test_name}: {outcome}")


@pytest.fixture
def record_outcome(request):
    """A function that counts an input's outcome, for the terminal summary."""
    outcome_counts = request.config.stash.setdefault(OUTCOME_COUNTS, Counter())
    return lambda outcome: outcome_counts.update([(request.node.name, outcome)])


class Fuzzer:
    def __init__(self, example_count):
        self._example_count = example_count
        self._inputs_by_cause = {}

    def run(self, try_input, scale=1):
        """Calls `try_input(draw)`, which returns (cause, input) on failure, `scale` * --examples times."""

        # Each input changes the database, so replaying it for shrinking would be unreliable.
        @settings(
            max_examples=self._example_count * scale,
            phases=[Phase.generate],
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(st.data())
        def run_examples(data):
            if failure := try_input(data.draw):
                cause, value = failure
                self._inputs_by_cause.setdefault(cause, value)

        run_examples()

    def format_failures(self):
        return "\n".join(f"{cause}\n    {value!r:.1500}" for cause, value in self._inputs_by_cause.items())


@pytest.fixture
def fuzzer(request):
    return Fuzzer(request.config.getoption("examples"))


@pytest.fixture(scope="session")
def openapi_document(shared_stack):
    return expect_json(shared_stack.http.get(f"{shared_stack.url}/openapi.json"))


@pytest.fixture
def connection(stack):
    """A connection as the server's role, with a statement timeout so that a hanging call fails."""
    options = "-c statement_timeout=60s"
    with psycopg.connect(stack.database.server_url, autocommit=True, options=options) as connection:
        yield connection
