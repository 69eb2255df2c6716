"""The console reports a push subscription that has ended, and renews it."""

import pytest

from browser.page_helpers import audit_screen, click_button, expect_text, sign_in
from slotkeeper.vault import generate_encryption_key
from slotkeeper.worker.messages.push_key import derive_public_key

# The real PushManager would contact the browser vendor's push service. Like it, this mock keeps one
# subscription, and throws if subscribe() is called with another key.
PUSH_MANAGER_MOCK = """(baseUrl) => {
  let current = null;
  let subscriptionCount = 0;
  const decode = (text) =>
    Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  PushManager.prototype.getSubscription = async () => current;
  PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => {
    if (current && current.key !== key) throw new DOMException("Another key is in use.", "InvalidStateError");
    const endpoint = `${baseUrl}/push/${++subscriptionCount}`;
    return (current ??= {
      key,
      options: { applicationServerKey: decode(key).buffer },
      toJSON: () => ({ endpoint, keys: { p256dh: "B".repeat(87), auth: "A".repeat(22) } }),
      unsubscribe: async () => (current = null),
    });
  };
}"""


@pytest.mark.parametrize("cause", ["the push key changed", "the push service ended it"])
def test_settings_offers_to_renew_a_push_subscription_that_has_ended(stack, new_page, cause):
    venue = stack.create_venue()
    email = venue.create_api_key("manager", email="manager@example.com")["email"]
    page = sign_in(new_page(permissions=["notifications"]), venue, email, staff=True)
    push_key = {"public_key": derive_public_key(generate_encryption_key())}
    page.route("**/push_key*", lambda route: route.fulfill(json=push_key))
    page.evaluate(PUSH_MANAGER_MOCK, stack.url)
    page.get_by_role("link", name="manager").click()
    click_button(page, "Turn on notifications")
    expect_text(page, "Notifications are on")
    page.get_by_role("link", name="Needs attention").click()
    expect_text(page, "Nothing needs attention.")

    if cause == "the push key changed":
        push_key["public_key"] = derive_public_key(generate_encryption_key())
    else:
        stack.query_as_admin(
            "update booking_data.destinations set disabled_at = now() where tenant = %s", venue.code
        )
    page.get_by_role("link", name="manager").click()

    expect_text(page, "push subscription has ended")
    audit_screen(page, "Notifications")
    click_button(page, "Renew notifications")
    expect_text(page, "Notifications are on")
    renewed_destination = venue.list_rows("destinations")[-1]
    assert (renewed_destination["address"], renewed_destination["disabled_at"]) == (
        f"{stack.url}/push/2",
        None,
    )
