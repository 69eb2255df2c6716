"""Refunds and their state transitions, including failure after success."""

from .context import AccountContext
from .errors import RefusalError
from .money import check_amount_multiple, format_amount, post_balance_transaction
from .parameters import (
    Check,
    build_choice_check,
    build_integer_check,
    build_string_check,
    check_metadata,
    remove_empty_values,
)
from .payments import get_paid_charge
from .state import DAY, Json

# These payment methods do not support refunds, so Stripe requests the customer's bank details.
METHODS_WITHOUT_NATIVE_REFUNDS = ("boleto", "konbini")
BANK_DETAILS_TIMEOUT_SECONDS = 45 * DAY

PARAMETERS: dict[str, Check] = {
    "amount": build_integer_check(1),
    "charge": build_string_check(),
    "metadata": check_metadata,
    "payment_intent": build_string_check(),
    "reason": build_choice_check("duplicate fraudulent requested_by_customer"),
}


def create_refund(context: AccountContext, params: Json) -> Json:
    charge = _get_refundable_charge(context, params)
    refundable_amount = charge["amount"] - charge["amount_refunded"]
    amount = params.get("amount", refundable_amount)
    if not 0 < amount <= refundable_amount:
        message = (
            f"Only {format_amount(refundable_amount, charge['currency'])} of this charge can be refunded."
        )
        raise RefusalError(message, param="amount")
    check_amount_multiple(amount, charge["currency"], "amount")
    refund = context.create_object(
        "refund",
        amount=amount,
        balance_transaction=None,
        charge=charge["id"],
        currency=charge["currency"],
        metadata=remove_empty_values(params.get("metadata", {})),
        payment_intent=charge["payment_intent"],
        reason=params.get("reason"),
        **_get_initial_state(context, charge),
    )
    if not context.account.settings["late_balance_transactions"]:
        _post_refund_transaction(context, refund)
    _adjust_refunded_amount(charge, amount)
    context.emit_event("refund.created", refund)
    context.emit_event("charge.refunded", charge)
    return refund


def submit_bank_details(context: AccountContext, refund: Json) -> None:
    if refund["status"] != "requires_action":
        raise RefusalError(f"This refund is {refund['status']}, not requires_action.")
    refund.update(status="pending", pending_reason="processing")
    del refund["next_action"]
    context.emit_event("refund.updated", refund)


def reject_bank_details(context: AccountContext, refund: Json) -> None:
    charge = context.get_object("charge", refund["charge"])
    if not _is_bank_transfer_required(charge) or refund["status"] not in ("pending", "succeeded"):
        raise RefusalError("This refund is not a pending or succeeded bank transfer.")
    refund.pop("pending_reason", None)
    refund.update(_get_initial_state(context, charge))
    context.emit_event("refund.updated", refund)


def settle_refund(context: AccountContext, refund: Json) -> None:
    if refund["status"] != "pending":
        raise RefusalError(f"This refund is {refund['status']}, not pending.")
    refund["status"] = "succeeded"
    del refund["pending_reason"]
    context.emit_event("refund.updated", refund)


def fail_refund(context: AccountContext, refund: Json, reason: str) -> None:
    if refund["status"] == "failed":
        raise RefusalError("This refund has already failed.")
    if refund["balance_transaction"] is None:
        _post_refund_transaction(context, refund)
    reversal = post_balance_transaction(context, refund, "refund_failure", sign=1)
    refund.update(status="failed", failure_reason=reason, failure_balance_transaction=reversal["id"])
    refund.pop("pending_reason", None)
    refund.pop("next_action", None)
    _adjust_refunded_amount(context.get_object("charge", refund["charge"]), -refund["amount"])
    context.emit_event("refund.updated", refund)
    context.emit_event("refund.failed", refund)


def post_late_transactions(context: AccountContext) -> None:
    for refund in context.list_objects("refund", balance_transaction=None):
        _post_refund_transaction(context, refund)
        context.emit_event("refund.updated", refund)


def _is_bank_transfer_required(charge: Json) -> bool:
    return charge["payment_method_details"]["type"] in METHODS_WITHOUT_NATIVE_REFUNDS


def _get_initial_state(context: AccountContext, charge: Json) -> Json:
    if _is_bank_transfer_required(charge):
        email_sent = {"email_sent_at": context.now, "email_sent_to": charge["billing_details"]["email"]}
        details = {"email_sent": email_sent, "expires_at": context.now + BANK_DETAILS_TIMEOUT_SECONDS}
        return {
            "status": "requires_action",
            "next_action": {"type": "display_details", "display_details": details},
        }
    if context.account.settings["insufficient_funds"]:
        return {"status": "pending", "pending_reason": "insufficient_funds"}
    if context.account.settings["pending_refunds"]:
        return {"status": "pending", "pending_reason": "processing"}
    return {"status": "succeeded"}


def _get_refundable_charge(context: AccountContext, params: Json) -> Json:
    id_params = [object_type for object_type in ("charge", "payment_intent") if object_type in params]
    if len(id_params) != 1:
        raise RefusalError("Send either payment_intent or charge.")
    charge = get_paid_charge(context, context.get_object(id_params[0], params[id_params[0]], id_params[0]))
    if charge["refunded"]:
        raise RefusalError(
            f"Charge {charge['id']} has already been refunded.", code="charge_already_refunded"
        )
    if context.list_objects("dispute", charge=charge["id"], is_charge_refundable=False):
        raise RefusalError(f"Charge {charge['id']} has been charged back.", code="charge_disputed")
    return charge


def _adjust_refunded_amount(charge: Json, delta: int) -> None:
    charge["amount_refunded"] += delta
    charge["refunded"] = charge["amount_refunded"] == charge["amount"]


def _post_refund_transaction(context: AccountContext, refund: Json) -> None:
    refund["balance_transaction"] = post_balance_transaction(context, refund, "refund", sign=-1)["id"]
