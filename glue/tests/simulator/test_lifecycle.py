from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import pytest

from simulator.merchant import Json, Merchant, WebhookReceiver, http_client
from slotkeeper.simulator import RefusalError, Simulator


def test_restart_restores_accounts_sessions_idempotency_keys_and_outbox(
    tmp_path: Path, receiver: WebhookReceiver
) -> None:
    state_file = tmp_path / "stripe.json"
    with Simulator(state_file=state_file) as simulator:
        merchant_before = Merchant(simulator, simulator.add_account("hikari", receiver.url + "/old"))
        session = merchant_before.create_session(idempotency_key="k")
        simulator.hold_events("checkout.*")
        merchant_before.create_payment()

    with Simulator(state_file=state_file) as simulator:
        merchant_after = Merchant(simulator, simulator.add_account("hikari", receiver.url))
        simulator.wait_for_deliveries()

        assert (merchant_after.account.secret_key, merchant_after.account.webhook_url) == (
            merchant_before.account.secret_key,
            receiver.url,
        )
        assert receiver.list_event_types()[2:] == ["checkout.session.completed"]
        assert receiver.webhooks[-1].is_signed_with(merchant_before.account.webhook_secret)
        assert merchant_after.create_session(idempotency_key="k") == session
        assert (
            http_client.post(simulator.get(session["id"])["url"], data={"outcome": "paid"}).status_code == 303
        )
    assert state_file.stat().st_mode & 0o777 == 0o600


def test_copied_state_file_gets_new_port_if_saved_port_is_in_use(tmp_path: Path) -> None:
    with Simulator(state_file=tmp_path / "first.json") as first_simulator:
        session = Merchant(first_simulator, first_simulator.add_account("hikari")).create_session()
        (tmp_path / "second.json").write_bytes((tmp_path / "first.json").read_bytes())

        with Simulator(state_file=tmp_path / "second.json") as second_simulator:
            assert second_simulator.url != first_simulator.url
            assert second_simulator.get(session["id"])["url"] == f"{second_simulator.url}/pay/{session['id']}"


def test_shutdown_releases_stalled_request() -> None:
    with ThreadPoolExecutor() as pool, Simulator() as simulator:
        stall = simulator.stall_next("*")
        session_future = pool.submit(Merchant(simulator, simulator.add_account("hikari")).create_session)
        stall.wait_until_reached()

    assert session_future.result()["status"] == "open"


def test_controls_reject_invalid_arguments(merchant: Merchant, simulator: Simulator) -> None:
    with pytest.raises(ValueError, match="loopback"):
        simulator.add_account("hikari", "/webhook")
    with pytest.raises(TypeError, match="fee_percentage"):
        simulator.configure(merchant.account, fee_percentage=1)  # type: ignore[call-arg]
    with pytest.raises(ValueError, match="lose_answer"):
        simulator.fail_next("*", "unknown_fault")  # type: ignore[arg-type]
    with pytest.raises(ValueError, match="time zone"):
        simulator.set_clock(datetime.fromisoformat("2030-04-01T09:00"))
    with pytest.raises(RefusalError, match="No such"):
        simulator.pay("cs_test_unknown")


def test_remove_account_deletes_its_events_requests_and_api_key(
    merchant: Merchant, simulator: Simulator
) -> None:
    simulator.hold_events()
    merchant.create_payment()
    assert simulator.held_events()
    own_requests = [
        request for request in simulator.requests() if request.account_name == merchant.account.name
    ]
    other_requests = [request for request in simulator.requests() if request not in own_requests]
    assert own_requests

    simulator.remove_account(merchant.account)

    assert (simulator.held_events(), simulator.requests()) == ([], other_requests)
    assert simulator.add_account(merchant.account.name).secret_key != merchant.account.secret_key


def test_guide_example_runs() -> None:
    guide_text = (Path(__file__).parents[3] / "docs" / "guides/simulator.md").read_text()
    namespace: Json = {}

    exec(guide_text.split("```python\n")[1].split("```")[0], namespace)

    assert namespace["refund"].status == "succeeded"
