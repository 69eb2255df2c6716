from support.examples import example
from support.stack import expect_json


@example("erase_customer", "export_customer")
def create_customer_to_erase(venue):
    return {
        "id": expect_json(venue.post("/customers", venue.owner_key, name="Zofia", email="zofia@example.com"))[
            "id"
        ]
    }


@example("redact_mention")
def build_redaction_request(venue):
    customer = expect_json(venue.post("/customers", venue.owner_key, name="Bo", email="bo@example.com"))
    return {"record_type": "customer", "record_id": customer["id"], "field": "metadata.note"}
