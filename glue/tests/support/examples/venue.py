from support.examples import example
from support.stack import expect_json


@example("edit_venue")
def build_venue_edit_arguments(venue):
    version = expect_json(venue.get("/venue", venue.owner_key))["version"]
    return {"version": version, "patch": {"tenant": {"name": f"Studio {version}"}}}
