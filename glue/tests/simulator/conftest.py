"""One shared simulator. Each test gets a new account, a webhook receiver and a frozen clock."""

from collections.abc import Iterator
from datetime import UTC, datetime
from uuid import uuid4

import pytest
import stripe

from simulator.merchant import Merchant, WebhookReceiver
from slotkeeper.simulator import Simulator


@pytest.fixture(autouse=True)
def _disabled_telemetry(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(stripe, "enable_telemetry", False)


@pytest.fixture(scope="session")
def shared_simulator() -> Iterator[Simulator]:
    with Simulator() as simulator:
        yield simulator


@pytest.fixture
def simulator(shared_simulator: Simulator) -> Iterator[Simulator]:
    shared_simulator.set_clock(datetime(2030, 4, 1, tzinfo=UTC))
    yield shared_simulator
    shared_simulator.drop_events()


@pytest.fixture
def receiver() -> Iterator[WebhookReceiver]:
    with WebhookReceiver() as receiver:
        yield receiver


@pytest.fixture
def merchant(simulator: Simulator, receiver: WebhookReceiver) -> Iterator[Merchant]:
    merchant = Merchant(simulator, simulator.add_account(uuid4().hex, receiver.url))
    yield merchant
    simulator.wait_for_deliveries()
    simulator.add_account(merchant.account.name, webhook_url=None)
