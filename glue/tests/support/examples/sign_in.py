from uuid import uuid4

from support.examples import example
from support.stack import expect_json


@example("request_sign_in_link")
def build_sign_in_link_request(venue):
    return {"token": None, "email": f"{uuid4()}@example.com"}


@example("sign_in")
def create_sign_in_code(venue):
    email = build_sign_in_link_request(venue)["email"]
    expect_json(venue.post("/sign_in_links", email=email))
    [link] = venue.stack.query_as_admin(
        "select booking_core.sign_token(booking_core.enter_tenant(tenant), 'link', id, 0) as code"
        " from booking_data.sign_in_links where email = %s",
        email,
    )
    return {"token": None, "code": link["code"]}


@example("sign_out")
def build_sign_out_request(venue):
    return {"token": expect_json(venue.post("/sign_ins", code=create_sign_in_code(venue)["code"]))["token"]}
