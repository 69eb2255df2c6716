"""Requests rejected because of account settings, API key permissions or dispute status."""

import json

from simulator.merchant import expect_stripe_error
from slotkeeper.simulator import Simulator


def test_managed_payments_default_rejects_session_that_does_not_disable_it(merchant, simulator):
    simulator.configure(merchant.account, managed_payments=True)

    with expect_stripe_error(param="line_items[0]"):
        merchant.create_session()
    assert merchant.create_session(managed_payments={"enabled": False})["status"] == "open"


def test_missing_permission_returns_403_only_for_calls_that_require_it(merchant, simulator):
    simulator.configure(merchant.account, missing_permissions=["refund:write"])

    with expect_stripe_error(403):
        merchant.create_refund(merchant.create_payment())
    assert merchant.get("/v1/refunds")["data"] == []


def test_compliance_dispute_rejects_evidence_without_fee_acknowledgement(merchant, simulator):
    dispute = simulator.open_dispute(merchant.create_payment(), compliance="visa")

    with expect_stripe_error(param="evidence[enhanced_evidence][visa_compliance][fee_acknowledged]"):
        merchant.post(f"/v1/disputes/{dispute['id']}", evidence={"customer_name": "Amara"})


def test_appeal_rejects_evidence_without_appeal_field(merchant, simulator):
    dispute = simulator.open_dispute(merchant.create_payment())
    simulator.close_dispute(dispute["id"], "lost")
    simulator.open_appeal(dispute["id"])

    with expect_stripe_error(param="evidence[appeal]"):
        merchant.post(f"/v1/disputes/{dispute['id']}", evidence={"customer_name": "Amara"})


def test_setting_missing_from_state_file_gets_default(tmp_path):
    state_file = tmp_path / "state.json"
    with Simulator(state_file=state_file) as simulator:
        simulator.add_account("hikari", fee_percent=2)
    state = json.loads(state_file.read_text())
    del state["accounts"]["hikari"]["settings"]["managed_payments"]
    state_file.write_text(json.dumps(state))

    with Simulator(state_file=state_file) as simulator:
        settings = simulator.add_account("hikari").settings

    assert (settings["managed_payments"], settings["fee_percent"]) == (False, 2)
