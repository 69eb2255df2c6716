"""The application fees of direct charges, which belong to the platform, and their refunds."""

from .context import AccountContext
from .errors import RefusalError
from .money import check_amount_multiple, convert_to_settlement_amount, post_balance_transaction
from .state import Json


def collect_fee(context: AccountContext, charge: Json, transaction: Json) -> None:
    """Deducts the fee of `charge` in its balance transaction. `context` is that of the connected account."""
    if not (context.account.platform_name and charge.get("application_fee_amount")):
        return
    amount = convert_to_settlement_amount(
        context.account, charge["application_fee_amount"], charge["currency"]
    )
    currency = transaction["currency"]
    fee = context.switch_account(context.account.platform_name).create_object(
        "application_fee",
        account=context.account.name,
        amount=amount,
        amount_refunded=0,
        charge=charge["id"],
        currency=currency,
        livemode=False,
        refunded=False,
    )
    fee["refunds"] = {
        "object": "list",
        "data": [],
        "has_more": False,
        "url": f"/v1/application_fees/{fee['id']}/refunds",
    }
    charge["application_fee"] = fee["id"]
    transaction["fee_details"].append(
        {"amount": amount, "currency": currency, "type": "application_fee", "description": "Application fee"}
    )
    transaction["fee"] += amount
    transaction["net"] -= amount


def refund_fee(context: AccountContext, params: Json) -> Json:
    fee = context.get_object("application_fee", params["id"])
    refundable_amount = fee["amount"] - fee["amount_refunded"]
    amount = params.get("amount", refundable_amount)
    if not 0 < amount <= refundable_amount:
        raise RefusalError(f"Only {refundable_amount} of this fee can be refunded.", param="amount")
    if amount < refundable_amount:
        check_amount_multiple(amount, fee["currency"], "amount")
    fee_refund = context.create_object("fee_refund", amount=amount, currency=fee["currency"], fee=fee["id"])
    fee.update(amount_refunded=fee["amount_refunded"] + amount, refunded=amount == refundable_amount)
    # A fee embeds only its 10 newest refunds.
    fee_refunds = [fee_refund, *fee["refunds"]["data"]]
    fee["refunds"].update(data=fee_refunds[:10], has_more=len(fee_refunds) > 10)
    post_balance_transaction(context.switch_account(fee["account"]), fee_refund, "adjustment", sign=1)
    return fee_refund
