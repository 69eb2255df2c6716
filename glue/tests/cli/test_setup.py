import io
import re
import secrets

import pytest

from support.stack import AMARA, START, build_auth_headers, expect_json

VENUE_TOML = """
[tenant]
code = "CODE"
name = "光スタジオ"
currency = "USD"

[locations.tokyo]
time_zone = "Asia/Tokyo"

[resources.room]
location = "tokyo"
hours = [{ days = ["fri"], from = "09:00", to = "21:00" }]

[services.shoot]
resources = ["room"]
minutes = 60
price = "300.00"
"""
ACCOUNT_TOML = """
[stripe_accounts.main]
secret_key_env = "HIKARI_KEY"
webhook_secret_env = "HIKARI_SIGNING"
api_base = "{}"
"""


@pytest.fixture
def tenant_code():
    return f"t{secrets.token_hex(5)}"


@pytest.fixture
def run_setup(stack, slotkeeper, tmp_path, tenant_code):
    def write_and_apply(text, *options, encoding="utf-8", **settings):
        path = tmp_path / "venue.toml"
        path.write_text(text.replace("CODE", tenant_code), encoding=encoding)
        return slotkeeper(
            stack.settings | {"SLOTKEEPER_PUBLIC_URL": stack.url} | settings, "setup", path, *options
        )

    return write_and_apply


def has_tenant(stack, tenant_code):
    return bool(
        stack.query_as_admin("select * from booking_data.tenant_directory where tenant = %s", tenant_code)
    )


def create_hold(stack, tenant_code):
    body = {"service": "shoot", "starts_at": START, "customer": AMARA}
    return expect_json(stack.http.post(f"{stack.url}/v1/{tenant_code}/holds", json=body))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_setup_prints_a_working_owner_key_only_for_a_new_tenant(stack, run_setup, tenant_code, encoding):
    first_result, second_result = run_setup(VENUE_TOML, encoding=encoding), run_setup(VENUE_TOML)

    [key] = re.findall(r"\bkey_\S+", first_result.output)
    response = stack.http.get(f"{stack.url}/v1/{tenant_code}/customers", headers=build_auth_headers(key))
    assert expect_json(response)["items"] == []
    assert "光スタジオ" in stack.http.get(f"{stack.url}/v1/{tenant_code}/catalog").text
    assert second_result == (f"{tenant_code}: no changes.\n", None)


def test_setup_escapes_non_ascii_text_on_an_ascii_terminal(run_setup, monkeypatch):
    run_setup(VENUE_TOML)
    monkeypatch.setattr("sys.stdout", terminal := io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))

    assert run_setup(VENUE_TOML.replace("光", "月")).error is None
    assert rb"\u6708" in terminal.buffer.getvalue()


def test_dry_run_for_a_new_tenant_writes_nothing_and_prints_no_key(stack, run_setup, tenant_code):
    result = run_setup(VENUE_TOML, "--dry-run")

    assert "services.shoot" in result.output
    assert "key_" not in result.output
    assert not has_tenant(stack, tenant_code)


def test_dry_run_prints_a_change_and_a_normal_run_applies_it(stack, run_setup, tenant_code):
    run_setup(VENUE_TOML)
    updated_toml = VENUE_TOML.replace("300.00", "350.00")

    for options in (["--dry-run"], []):
        assert re.search(
            r"services\.shoot\.price: .*300.* -> .*350", run_setup(updated_toml, *options).output
        )

    assert create_hold(stack, tenant_code)["price"]["total"] == 35000


def test_setup_lists_a_hold_outside_the_new_opening_hours(stack, run_setup, tenant_code):
    run_setup(VENUE_TOML)
    hold = create_hold(stack, tenant_code)

    assert hold["id"] in run_setup(VENUE_TOML.replace("21:00", "12:00")).output


@pytest.mark.parametrize(
    ("valid_text", "invalid_text", "expected_error"),
    [
        ("minutes = 60", "minutes = 60\nminuets = 5", "services.shoot.minuets"),
        ("minutes = 60", "minutes = inf", "services.shoot.minutes"),
        ("minutes = 60", "minutes = nan", "services.shoot.minutes"),
        ("minutes = 60", f"minutes = {10**30}", "services.shoot.minutes"),
        ("minutes = 60", "minutes = 2027-03-05", "services.shoot.minutes"),
        ("minutes = 60", "minutes = ", "line 16"),
        ("Asia/Tokyo", "UTC+9", "locations.tokyo.time_zone"),
        ('"300.00"', '"300.001"', "services.shoot.price"),
        ('["room"]', '["hall"]', "services.shoot.resources"),
        ("光", "\\u0000", "tenant.name"),
        ("[tenant]", '["\\u0000"]\n[tenant]', "NUL"),
    ],
)
def test_setup_names_an_invalid_key_and_writes_nothing(
    stack, run_setup, tenant_code, valid_text, invalid_text, expected_error
):
    assert expected_error in run_setup(VENUE_TOML.replace(valid_text, invalid_text)).error
    assert not has_tenant(stack, tenant_code)


def test_setup_reports_why_a_file_is_unreadable(stack, run_setup, slotkeeper, tmp_path):
    assert "not UTF-8" in run_setup(VENUE_TOML, encoding="shift_jis").error
    assert "absent.toml" in slotkeeper(stack.settings, "setup", tmp_path / "absent.toml").error


@pytest.mark.parametrize(
    ("settings", "expected_error"),
    [
        ({"HIKARI_KEY": ""}, "HIKARI_KEY"),
        ({"HIKARI_SIGNING": ""}, "HIKARI_SIGNING"),
        ({"HIKARI_KEY": "pk_test_hidden"}, "stripe_accounts.main"),
        ({"HIKARI_SIGNING": "hidden"}, "whsec_"),
        ({"SLOTKEEPER_ENCRYPTION_KEYS": ""}, "SLOTKEEPER_ENCRYPTION_KEYS"),
        ({"SLOTKEEPER_PUBLIC_URL": ""}, "return_url"),
    ],
)
def test_setup_names_a_missing_or_invalid_secret_and_writes_nothing(
    stack, run_setup, tenant_code, settings, expected_error
):
    valid_settings = {"HIKARI_KEY": "sk_test_hidden", "HIKARI_SIGNING": "whsec_hidden"}

    failure = run_setup(VENUE_TOML + ACCOUNT_TOML.format(stack.stripe.url), **valid_settings | settings).error

    assert expected_error in failure
    assert "hidden" not in failure
    assert not has_tenant(stack, tenant_code)


def test_account_with_two_signing_secrets_accepts_events_signed_with_the_second(
    stack, run_setup, tenant_code
):
    url = f"{stack.url}/v1/{tenant_code}"
    account = stack.stripe.add_account(tenant_code, f"{url}/stripe/main/webhook")
    text = VENUE_TOML + ACCOUNT_TOML.format(stack.stripe.url)
    settings = {"HIKARI_KEY": account.secret_key, "HIKARI_SIGNING": f"whsec_new,{account.webhook_secret}"}
    assert account.secret_key not in run_setup(text, **settings).output
    hold = create_hold(stack, tenant_code)
    hold_url, headers = f"{url}/holds/{hold['id']}", build_auth_headers(hold["token"])

    stack.stripe.pay(expect_json(stack.http.post(f"{hold_url}/checkout", headers=headers))["url"])

    assert expect_json(stack.http.get(hold_url, headers=headers))["status"] == "booked"
    assert "no changes" in run_setup(text, **settings).output
