from uuid import uuid4

from support.examples import example
from support.stack import expect_json


@example("invite_staff")
def build_invitation(_venue):
    return {"name": "Kim", "email": f"{uuid4()}@example.com", "role": "provider"}


@example("resend_invitation", "link_provider")
def invite_provider(venue):
    return {"id": expect_json(venue.post("/invitations", venue.owner_key, **build_invitation(venue)))["id"]}


@example("get_resource_schedule", "list_external_calendars")
def build_resource_path(_venue):
    return {"code": "room"}


@example("add_external_calendar")
def build_calendar_request(_venue):
    return {"code": "room", "url": "https://calendar.invalid/calendar.ics"}


@example("remove_external_calendar")
def add_calendar(venue):
    url = "https://calendar.invalid/removed.ics"
    return {
        "id": expect_json(venue.post("/resources/room/external_calendars", venue.owner_key, url=url))["id"]
    }


@example("edit_resource_schedule")
def build_schedule_edit(venue):
    version = expect_json(venue.get("/resources/room/schedule", venue.owner_key))["version"]
    return {
        "code": "room",
        "version": version,
        "dry_run": True,
        "patch": {"closures": [{"from": "2030-01-01", "to": "2030-01-02"}]},
    }
