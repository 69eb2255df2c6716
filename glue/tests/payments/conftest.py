import psycopg
import pytest
import stripe

from support.faulty_stripe import PaymentScenario, start_job_runner


@pytest.fixture
def venue(stack):
    return stack.create_venue(resources={"room": {"horizon_days": 5}})


@pytest.fixture(autouse=True)
def short_retry_delay(monkeypatch):
    monkeypatch.setattr(stripe.HTTPClient, "INITIAL_DELAY", 0.001)


@pytest.fixture(scope="session")
def job_runner(shared_stack):
    with start_job_runner(shared_stack) as job_runner:
        yield job_runner


@pytest.fixture(scope="session")
def admin(shared_stack):
    with psycopg.connect(shared_stack.database.admin_url, autocommit=True) as admin:
        yield admin


@pytest.fixture(scope="session")
def server(shared_stack):
    with psycopg.connect(shared_stack.database.server_url, autocommit=True) as server:
        yield server


@pytest.fixture
def stripe_fault():
    """The injected fault: None, unless the test parametrizes it, as `parametrize_faults` does."""


@pytest.fixture
def create_scenario(stack, job_runner, admin, server, stripe_fault):
    """A factory that takes changes to the venue definition. Teardown reconciles each venue with Stripe."""
    scenarios = []

    def create_scenario(**changes):
        scenarios.append(PaymentScenario(stack, job_runner, admin, server, stripe_fault, changes))
        return scenarios[-1]

    yield create_scenario
    stack.stripe.clear_faults()
    for scenario in scenarios:
        scenario.stripe_fault = None
        scenario.settle_payments()


@pytest.fixture
def scenario(create_scenario):
    return create_scenario(add_ons={"album": {"price": "50.00"}})
