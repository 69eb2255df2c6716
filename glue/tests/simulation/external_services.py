"""Mocks of mail, webhook receivers, Slack, push services and Google Calendar that record each delivery."""

import re
from collections import defaultdict


class ExternalServices:
    def __init__(self, harness):
        self._harness = harness
        # The recipient's address, by message id.
        self.recipients = {}
        self.rejected_ids = set()
        # The request bodies received, by URL.
        self.webhooks = defaultdict(list)
        # Events by calendar id and event id. As in Google Calendar, a deleted event remains as cancelled.
        self.calendars = defaultdict(dict)
        # Addresses that were erased, revoked or disabled. A delivery to one fails the run.
        self.forbidden_addresses = set()

    def receive_message(self, tenant_code, call):
        """Replaces the worker's adapter and the external service. Returns the service's status code."""
        address = call.get("email") or call["address"]
        assert address not in self.forbidden_addresses, (
            f"sent to an erased, revoked or disabled address: {call}"
        )
        for other_tenant in self._harness.tenants:
            assert other_tenant.code == tenant_code or other_tenant.code not in str(call), (
                f"{other_tenant.code}'s data was sent: {call}"
            )
        self.recipients[call["id"]] = address
        match call["channel"]:
            case "mail":
                self.receive_mail(call["id"], address, call.get("link") or "")
            case "webhook":
                self.webhooks[address].append(call["body"])
            case "google_calendar":
                return self._write_calendar(self.calendars[address], call)
        return 200

    def receive_mail(self, message_id, address, text):
        self.recipients[message_id] = address
        if link := re.search(r"#sign_in=(\w+)", text):
            [tenant] = [tenant for tenant in self._harness.tenants if address.endswith(tenant.domain)]
            tenant.store_record(
                "invitation" if address.startswith("invited") else "link",
                {"id": link[1], "email": address, "mailed_at": self._harness.get_time()},
            )

    def _write_calendar(self, events, call):
        if call["method"] == "GET":
            return 200
        event_id = call["body"]["id"] if call["body"] else call["path"].rpartition("/")[2]
        if call["method"] == "POST" and event_id in events:
            return 409
        if call["method"] != "POST" and event_id not in events:
            return 404
        events[event_id] = call["body"] or {"status": "cancelled"}
        return 200
