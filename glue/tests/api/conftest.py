import pytest

from support.openapi import VENUE, list_operations
from support.stack import NOW, expect_json


@pytest.fixture(scope="module")
def document(shared_stack):
    return expect_json(shared_stack.http.get(f"{shared_stack.url}/openapi.json"))


@pytest.fixture(scope="module")
def example_venue(shared_stack):
    shared_stack.clock.set(NOW)
    return shared_stack.create_venue(**VENUE)


@pytest.fixture(scope="module")
def operations(example_venue, document):
    return list_operations(example_venue, document)
