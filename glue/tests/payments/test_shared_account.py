from slotkeeper.cli.venues import put_stripe_account
from slotkeeper.vault import StripeSecrets
from support.stack import AMARA


def test_tenant_stores_no_payer_data_of_another_tenant_on_same_account(stack):
    seller, other_venue = stack.create_venue(), stack.create_venue()
    stripe_secrets = StripeSecrets(seller.account.secret_key, [seller.account.webhook_secret])
    with stack.connect(stack.database.server_url) as server:
        put_stripe_account(
            server, stack.vault, other_venue.code, "main", stripe_secrets, {"api_base": stack.stripe.url}
        )

    seller.book()
    stack.clock.advance(hours=7)
    other_venue.run_jobs()

    assert {event["outcome"] for event in other_venue.list_rows("stripe_events")} == {"ignored"}
    assert AMARA["email"] in str(stack.stripe.events(seller.account, "checkout.session.completed"))
    assert AMARA["email"] not in str(other_venue.dump_rows())
