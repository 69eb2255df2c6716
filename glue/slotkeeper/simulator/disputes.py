"""Inquiries and chargebacks."""

from . import refunds
from .context import AccountContext
from .errors import RefusalError, build_not_found_error
from .money import post_balance_transaction
from .parameters import (
    Check,
    build_object_check,
    build_string_check,
    check_boolean,
    check_metadata,
    remove_empty_values,
)
from .state import Json

CHARGEBACK_FEE = 1500  # Minor units of the settlement currency: 15 dollars, or 1,500 yen.
MAX_EVIDENCE_LENGTH = 150_000

TEXT_EVIDENCE_FIELDS = (
    "access_activity_log",
    "billing_address",
    "cancellation_policy_disclosure",
    "cancellation_rebuttal",
    "customer_email_address",
    "customer_name",
    "customer_purchase_ip",
    "duplicate_charge_explanation",
    "duplicate_charge_id",
    "product_description",
    "refund_policy_disclosure",
    "refund_refusal_explanation",
    "service_date",
    "uncategorized_text",
)
FILE_EVIDENCE_FIELDS = (
    "cancellation_policy",
    "customer_communication",
    "customer_signature",
    "duplicate_charge_documentation",
    "receipt",
    "refund_policy",
    "service_documentation",
    "uncategorized_file",
)


def _reject_file_id(value: object, name: str) -> None:
    # The simulator has no file uploads, so every value is an unknown file id.
    raise build_not_found_error("file", str(value), name)


PARAMETERS: dict[str, Check] = {
    "evidence": build_object_check(
        **dict.fromkeys(TEXT_EVIDENCE_FIELDS, build_string_check(20_000, allow_empty=True)),
        **dict.fromkeys(FILE_EVIDENCE_FIELDS, _reject_file_id),
        appeal=build_object_check(
            "card", card=build_object_check("reason_for_filing", reason_for_filing=build_string_check(20_000))
        ),
        enhanced_evidence=build_object_check(
            mastercard_compliance=build_object_check(fee_acknowledged=check_boolean),
            visa_compliance=build_object_check(fee_acknowledged=check_boolean),
        ),
    ),
    "metadata": check_metadata,
    "submit": check_boolean,
}


def create_dispute(
    context: AccountContext,
    charge: Json,
    *,
    amount: int,
    reason: str,
    inquiry: bool,
    due_by: int,
    compliance: str | None,
) -> Json:
    """`compliance` is the card network that raised a compliance case, or None for any other dispute."""
    eligibility = (
        {f"{compliance}_compliance": {"status": "requires_fee_acknowledgement"}} if compliance else {}
    )
    dispute = context.create_object(
        "dispute",
        amount=amount,
        balance_transactions=[],
        charge=charge["id"],
        currency=charge["currency"],
        enhanced_eligibility_types=list(eligibility),
        evidence=dict.fromkeys(TEXT_EVIDENCE_FIELDS + FILE_EVIDENCE_FIELDS),
        evidence_details={"enhanced_eligibility": eligibility, "has_evidence": False, "submission_count": 0},
        is_charge_refundable=True,
        livemode=False,
        metadata={},
        payment_intent=charge["payment_intent"],
        reason=reason,
        status="warning_needs_response",
    )
    charge["disputed"] = True
    _set_deadline(context, dispute, due_by)
    if inquiry:
        context.emit_event("charge.dispute.created", dispute)
    else:
        _apply_chargeback(context, dispute, "charge.dispute.created")
    return dispute


def escalate_dispute(context: AccountContext, dispute: Json, due_by: int) -> None:
    if dispute["status"] not in ("warning_needs_response", "warning_under_review"):
        raise RefusalError(f"This dispute is {dispute['status']}, not an open inquiry.")
    if context.get_object("charge", dispute["charge"])["refunded"]:
        raise RefusalError("The inquiry cannot be escalated, because its charge is fully refunded.")
    _set_deadline(context, dispute, due_by)
    _apply_chargeback(context, dispute, "charge.dispute.updated")


def open_appeal(context: AccountContext, dispute: Json, due_by: int) -> None:
    if dispute["status"] not in ("under_review", "lost"):
        raise RefusalError(f"This dispute is {dispute['status']}, not under_review or lost.")
    dispute["status"] = "appeal_needs_response"
    _set_deadline(context, dispute, due_by)
    context.emit_event("charge.dispute.updated", dispute)


def update_dispute(context: AccountContext, params: Json) -> Json:
    dispute = context.get_object("dispute", params["id"])
    details = dispute["evidence_details"]
    evidence = dispute["evidence"] | {
        name: value or None for name, value in params.get("evidence", {}).items()
    }
    is_submission = params.get("submit", "evidence" in params)
    if is_submission or "evidence" in params:
        if not dispute["status"].endswith("needs_response") or context.now > details["due_by"]:
            raise RefusalError("This dispute no longer takes evidence.")
        if sum(len(evidence[name] or "") for name in TEXT_EVIDENCE_FIELDS) > MAX_EVIDENCE_LENGTH:
            raise RefusalError(
                f"Evidence is limited to {MAX_EVIDENCE_LENGTH} characters in all.", param="evidence"
            )
    if is_submission:
        _check_submission(dispute, evidence)
    for name in _list_acknowledged_fees(evidence) & details.get("enhanced_eligibility", {}).keys():
        details["enhanced_eligibility"][name]["status"] = "fee_acknowledged"
    dispute.update(
        evidence=evidence, metadata=remove_empty_values(dispute["metadata"] | params.get("metadata", {}))
    )
    details["has_evidence"] = any(evidence.values())
    if is_submission:
        dispute["status"] = dispute["status"].replace("needs_response", "under_review")
        details["submission_count"] += 1
        del context.account.deadlines[dispute["id"]]
    context.emit_event("charge.dispute.updated", dispute)
    return dispute


def concede_dispute(context: AccountContext, dispute: Json) -> Json:
    if not dispute["status"].endswith("needs_response"):
        raise RefusalError(f"This dispute is {dispute['status']} and cannot be closed.")
    close_dispute(context, dispute, is_won=False)
    return dispute


def close_dispute(context: AccountContext, dispute: Json, *, is_won: bool) -> None:
    # A lost dispute can still become won, because the bank can reverse its decision.
    if dispute["status"] in ("won", "warning_closed") or (dispute["status"] == "lost" and not is_won):
        raise RefusalError(f"This dispute is already {dispute['status']}.")
    context.account.deadlines.pop(dispute["id"], None)
    if dispute["status"].startswith("warning_"):
        dispute["status"] = "warning_closed"
    elif is_won:
        reversal = post_balance_transaction(context, dispute, "adjustment", sign=1)
        reversal["reporting_category"] = "dispute_reversal"
        dispute["balance_transactions"].append(reversal)
        dispute.update(status="won", is_charge_refundable=True)
        context.emit_event("charge.dispute.funds_reinstated", dispute)
    else:
        dispute["status"] = "lost"
    context.emit_event("charge.dispute.closed", dispute)


def _list_acknowledged_fees(evidence: Json) -> set[str]:
    enhanced_evidence = evidence.get("enhanced_evidence", {})
    return {name for name, entry in enhanced_evidence.items() if entry.get("fee_acknowledged")}


def _check_submission(dispute: Json, evidence: Json) -> None:
    if dispute["status"] == "appeal_needs_response" and "appeal" not in evidence:
        raise RefusalError("An appeal needs evidence[appeal].", param="evidence[appeal]")
    for name in dispute.get("enhanced_eligibility_types", []):
        if name not in _list_acknowledged_fees(evidence):
            param = f"evidence[enhanced_evidence][{name}][fee_acknowledged]"
            raise RefusalError(f"A compliance case needs {param}=true.", param=param)


def _set_deadline(context: AccountContext, dispute: Json, due_by: int) -> None:
    dispute["evidence_details"].update(due_by=due_by, past_due=False)
    if due_by:
        context.account.deadlines[dispute["id"]] = due_by + 1


def _apply_chargeback(context: AccountContext, dispute: Json, event_type: str) -> None:
    dispute["balance_transactions"].append(
        post_balance_transaction(context, dispute, "adjustment", sign=-1, fee=CHARGEBACK_FEE)
    )
    dispute.update(status="needs_response", is_charge_refundable=False)
    context.emit_event(event_type, dispute)
    context.emit_event("charge.dispute.funds_withdrawn", dispute)
    for refund in context.list_objects("refund", charge=dispute["charge"], status="pending"):
        refunds.fail_refund(context, refund, "charge_for_pending_refund_disputed")
