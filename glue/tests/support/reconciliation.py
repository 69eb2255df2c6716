"""Compares Stripe's objects with the database's rows, without calling the product's SQL functions."""

_DATABASE_QUERIES = {
    "charges": """select account, payment_intent, amount, lower(currency) from booking_data.payments
                  where tenant = %s and method = 'stripe' and status = 'paid'""",
    "refunds": """select p.payment_intent, r.stripe_id, r.amount, r.status
                  from booking_data.refunds r
                  join booking_data.payments p on (p.tenant, p.id) = (r.tenant, r.payment_id)
                  where r.tenant = %s and r.method = 'stripe'
                    and (r.stripe_id is not null or r.status <> 'failed')""",
    "disputes": "select stripe_id, amount, status from booking_data.disputes where tenant = %s",
    "transactions": """select stripe_id, amount, fee, lower(currency) from booking_data.settlements
                       where tenant = %s and kind <> 'fee_refund'""",
    "platform_fees": """select max(source) filter (where kind = 'payment'),
                               sum(platform_fee) filter (where kind = 'payment')::bigint,
                               coalesce(-sum(platform_fee) filter (where kind = 'fee_refund'), 0)::bigint
                        from booking_data.settlements where tenant = %s and platform_fee <> 0
                        group by payment_id""",
    "open_sessions": """select session_id, amount from booking_data.payments
                where tenant = %s and status = 'pending' and not processing""",
}


def assert_matches_stripe(admin, venue, accounts):
    """`accounts` maps our code for each account to the simulator's account."""

    def list_stripe_rows(kind, *fields, **filters):
        return [
            tuple((stripe_object | {"account": code})[field] for field in fields)
            for code, account in accounts.items()
            for stripe_object in venue.stack.stripe.objects(account, kind)
            if filters.items() <= stripe_object.items()
        ]

    stripe_rows = {
        "charges": list_stripe_rows(
            "charge", "account", "payment_intent", "amount", "currency", status="succeeded"
        ),
        "refunds": list_stripe_rows("refund", "payment_intent", "id", "amount", "status"),
        "disputes": list_stripe_rows("dispute", "id", "amount", "status"),
        "transactions": [
            row[1:]
            for row in list_stripe_rows("balance_transaction", "source", "id", "amount", "fee", "currency")
            if not row[0].startswith("fr_")  # A returned application fee is compared below.
        ],
        "platform_fees": [
            (fee["charge"], fee["amount"], fee["amount_refunded"])
            for account in accounts.values()
            if account.platform_name
            for fee in venue.stack.stripe.objects(venue.stack.platform, "application_fee")
            if fee["account"] == account.name
        ],
        "open_sessions": list_stripe_rows("checkout.session", "id", "amount_total", status="open"),
    }
    for name, query in _DATABASE_QUERIES.items():
        actual, expected = (
            sorted(admin.execute(query, [venue.code]), key=str),
            sorted(stripe_rows[name], key=str),
        )
        assert actual == expected, f"{name}: the database has {actual}, and Stripe has {expected}"
