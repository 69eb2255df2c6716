from uuid import uuid4

from support.examples import example
from support.stack import expect_json


@example("get_customer", "update_customer", "issue_customer_token")
def create_customer(venue):
    return {
        "id": expect_json(
            venue.post("/customers", venue.owner_key, name="Bo", email=f"{uuid4()}@example.com")
        )["id"]
    }


@example("create_customer")
def build_customer_request(venue):
    return {"email": f"{uuid4()}@example.com"}


@example("revoke_key")
def create_api_key(venue):
    return {"id": venue.create_api_key("manager")["id"]}
