import re

import pytest

from support.stack import expect_json


@pytest.mark.parametrize(("language", "subject"), [("en", "You are invited"), ("ja", "スタッフ招待")])
def test_invitation_mail_has_a_link_that_signs_in(stack, messaging, language, subject):
    venue = stack.create_venue()
    fields = {"name": "<b>Kim</b>", "email": "kim@example.com", "role": "provider", "resource": "room"}
    key = expect_json(venue.post("/invitations", venue.owner_key, language=language, **fields))

    [mail] = messaging.run_deliveries(venue)

    assert mail["to"] == "kim@example.com"
    assert subject in mail["subject"]
    assert "<b>Kim" not in mail.get_body(["html"]).get_content()
    [code] = re.findall(r"/staff#sign_in=(\w+)", mail.get_body(["plain"]).get_content())
    identity = expect_json(venue.post("/sign_ins", code=code))
    assert (identity["id"], identity["resource"]) == (key["id"], "room")
