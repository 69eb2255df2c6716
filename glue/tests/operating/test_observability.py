import json
import logging
import re

import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from slotkeeper.logs import JsonFormatter
from support.manual import join_code_blocks
from support.processes import start_server, wait_until
from support.stack import build_auth_headers, expect_json

TOKEN = "only-for-prometheus"
NEW_CONNECTION = {"connection": "close"}
JOBS_DUE = "select sum(jobs_due) from booking_ops.backlog()"
PAY_TOKEN = f"pay_{'a' * 32}_{'b' * 40}"


def scrape_metrics(stack, server):
    response = stack.http.get(f"{server.url}/metrics", headers=build_auth_headers(TOKEN) | NEW_CONNECTION)
    return {
        (sample.name, *(value for _, value in sorted(sample.labels.items()))): sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
    }


def test_metrics_are_disabled_by_default_and_every_response_has_unique_id(stack):
    venue = stack.create_venue()
    query = {"service": "shoot", "from": "2027-03-05T00:00:00Z", "to": "2027-03-06T00:00:00Z"}
    responses = [venue.get("/availability", **query) for _ in range(3)]
    responses.append(stack.http.get(f"{stack.url}/metrics", headers=build_auth_headers(TOKEN)))

    request_ids = [value for response in responses for value in response.headers.get_list("x-request-id")]

    assert [response.status_code for response in responses] == [200, 200, 200, 404]
    assert len(request_ids) == len(set(request_ids)) == 4
    assert expect_json(stack.http.get(f"{stack.url}/readyz")) == {"status": "ready", "listening": True}


def test_metrics_cover_every_process_and_log_has_routes_instead_of_paths(stack, capfd):
    venue = stack.create_venue()
    settings = stack.settings | {"SLOTKEEPER_METRICS_TOKEN": TOKEN, "SLOTKEEPER_LOG_REQUESTS": "1"}
    with start_server(settings, "--workers", 2) as server:
        for token in (None, "wrong", venue.owner_key):
            assert (
                stack.http.get(f"{server.url}/metrics", headers=build_auth_headers(token)).status_code == 401
            )

        link = f"{server.url}/v1/{venue.code}/pay/{PAY_TOKEN}?email=amara@example.com"
        request_ids = []

        def has_response_from_both_processes():
            request_ids.append(stack.http.get(link, headers=NEW_CONNECTION).headers["x-request-id"])
            return len({request_id.split("-")[0] for request_id in request_ids}) == 2

        wait_until(has_response_from_both_processes, timeout=60)
        wait_until(lambda: scrape_metrics(stack, server)["slotkeeper_listener_up",] == 1)
        due_before = stack.query_as_server(JOBS_DUE)
        metrics = scrape_metrics(stack, server)

    route = "/v1/{tenant}/pay/{token}"
    assert metrics["slotkeeper_request_duration_seconds_count", "GET", route, "401"] == len(request_ids)
    # Other tests' jobs continue to become due.
    assert 0 < due_before <= metrics["slotkeeper_jobs_due",] <= stack.query_as_server(JOBS_DUE)
    assert set(re.findall(r"slotkeeper_\w+", join_code_blocks("guides/operating.md", "yaml"))) <= {
        key[0] for key in metrics
    }
    log = capfd.readouterr().err
    lines = [json.loads(line) for line in log.splitlines()]
    assert [line["request_id"] for line in lines if line.get("route") == route] == request_ids
    assert not [secret for secret in (PAY_TOKEN, "amara", TOKEN, venue.owner_key) if secret in log]


def test_server_reports_database_faults_and_logs_only_failed_requests(database, stack, capfd):
    settings = {
        "SLOTKEEPER_DATABASE_URL": database.server_url,
        "SLOTKEEPER_LISTEN_URL": database.server_url.replace(database.name, "slotkeeper_test_absent"),
        "SLOTKEEPER_METRICS_TOKEN": TOKEN,
    }
    with start_server(settings) as server, psycopg.connect(database.admin_url, autocommit=True) as admin:
        assert expect_json(stack.http.get(f"{server.url}/readyz")) == {"status": "ready", "listening": False}
        assert scrape_metrics(stack, server)["slotkeeper_listener_up",] == 0

        admin.execute("""
            create or replace function booking_core.set_tenant_context(p_tenant text)
            returns text language plpgsql
            as $$ begin raise disk_full; end $$
        """)
        assert stack.http.get(f"{server.url}/v1/club/catalog").status_code == 503

        admin.execute("revoke usage on schema booking_json, booking_ops from slotkeeper_server")
        failed_response = stack.http.get(f"{server.url}/v1/club/catalog")
        assert scrape_metrics(stack, server)["slotkeeper_database_up",] == 0
        assert stack.http.get(f"{server.url}/readyz").status_code == 503

    lines = [json.loads(line) for line in capfd.readouterr().err.splitlines()]
    disk_full_line, cause, outcome = [line for line in lines if "request_id" in line]
    assert "disk_full" in disk_full_line["message"]
    assert cause["request_id"] == outcome["request_id"] == failed_response.headers["x-request-id"]
    assert "permission denied" in cause["message"]
    assert (outcome["status"], outcome["tenant"], outcome["route"]) == (500, "club", "/v1/{tenant}/catalog")


def test_backlog_reports_count_and_age_of_pending_work(stack):
    venue = stack.create_venue()
    venue.run_jobs()
    event = b'{"id": "evt_1", "type": "refund.created", "livemode": false, "data": {"object": {}}}'
    stack.query_as_server("select booking_ops.receive_stripe_event(%s, 'main', %s)", venue.code, event)
    stack.clock.advance(hours=1)

    [backlog] = stack.query_as_admin("select * from booking_ops.backlog() where tenant = %s", venue.code)

    due_times = [job["run_at"] for job in venue.list_rows("jobs") if job["run_at"] <= stack.clock.get_time()]
    assert (backlog["jobs_due"], backlog["unprocessed_events"], backlog["dead_letters"]) == (
        len(due_times),
        1,
        0,
    )
    assert backlog["oldest_job_seconds"] == pytest.approx(
        (stack.clock.get_time() - min(due_times)).total_seconds(), abs=30
    )
    assert backlog["oldest_event_seconds"] == pytest.approx(3600, abs=30)
    stack.query_as_admin("delete from booking_data.stripe_events where tenant = %s", venue.code)
    stack.query_as_admin("delete from booking_data.jobs where tenant = %s", venue.code)


@pytest.mark.parametrize(
    ("text", "sensitive_text"),
    [
        (f"cannot open /pay/{PAY_TOKEN}", "aaaa"),
        (f"key_{'c' * 48} was refused", "cccc"),
        ("Invalid API Key provided: sk_live_****abcd", "abcd"),
        ("no signature matches whsec_abcd", "abcd"),
        ("cannot reach postgresql://server:hunter2@db/bookings", "hunter2"),
        ("mail to amara+club@example.com bounced", "amara"),
        ('invalid input syntax for type date: "Amara Okafor"', "Okafor"),
    ],
)
def test_log_masks_sensitive_values(text, sensitive_text):
    line = JsonFormatter().format(logging.makeLogRecord({"msg": text, "levelname": "ERROR", "name": "any"}))

    assert sensitive_text not in line
    assert "[hidden]" in json.loads(line)["message"]


def test_exception_is_logged_with_stack_and_without_message():
    with pytest.raises(KeyError) as exception_info:
        {}["Amara Okafor"]
    record = {
        "msg": "failed",
        "levelname": "ERROR",
        "exc_info": (KeyError, exception_info.value, exception_info.tb),
    }

    line = JsonFormatter().format(logging.makeLogRecord(record))

    assert "Amara" not in line
    assert json.loads(line)["error"] == "KeyError"
    assert "test_observability.py" in json.loads(line)["stack"][-1]
