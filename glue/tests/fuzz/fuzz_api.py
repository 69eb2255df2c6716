"""Runs Schemathesis on every operation in the OpenAPI document, mixing in existing ids and codes."""

import pytest
import requests
import schemathesis
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from fuzz.seed_data import VALID_VALUES, create_seeded_venue
from support.openapi import PREFIX, build_operation
from support.stack import build_auth_headers

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
# Each example that schedules a class uses a free hour, and a venue has few of them.
EXAMPLES_PER_VENUE = 8


class FuzzTarget:
    """One operation, with its own tenant and a valid example request."""

    def __init__(self, stack, openapi_document, operation, caller):
        self.stack = stack
        self.openapi_document = openapi_document
        self.operation = operation
        self.caller = caller
        self.example_count = 0
        self.create_example()

    def create_example(self):
        if self.example_count % EXAMPLES_PER_VENUE == 0:
            self.venue = create_seeded_venue(self.stack)
        self.example_count += 1
        template = self.operation.path.removeprefix(PREFIX)
        self.valid_request = build_operation(
            self.venue, self.openapi_document, self.operation.method.upper(), template
        )
        self.token = {"owner": self.valid_request.token, "customer": self.venue.customer["token"]}.get(
            self.caller
        )
        if self.caller == "customer" and template.startswith("/customers/"):
            self.valid_request.example["path"]["id"] = self.venue.customer["id"]

    def mix_fields(self, draw, location, generated):
        """Returns the example's fields, with some replaced by generated or other valid values."""
        if not isinstance(generated, dict):
            return generated
        valid_values = VALID_VALUES | {"customer_id": [self.venue.customer["id"]]}
        fields = dict(self.valid_request.example[location])
        for name in sorted(
            {
                *generated,
                *(name for input_location, name in self.valid_request.inputs if input_location == location),
            }
        ):
            source = draw(st.sampled_from(["example", "example", "example", "generated", "valid"]))
            if source == "generated" and name in generated:
                fields[name] = generated[name]
            elif source == "valid" and name in valid_values:
                fields[name] = draw(st.sampled_from(valid_values[name]))
        return fields

    def draw_case(self, draw):
        case = draw(self.operation.as_strategy(draw(st.sampled_from(GenerationMode))))
        path = case.path_parameters
        # One case in five is sent exactly as generated.
        if draw(st.integers(0, 4)) < 4:
            path = self.valid_request.example["path"]
            case.query = self.mix_fields(draw, "query", case.query or {})
            case.body = self.mix_fields(draw, "body", case.body)
        case.path_parameters = path | {"tenant": self.venue.code}
        case.headers.pop("Authorization", None)
        return case


@pytest.mark.parametrize("caller", ["owner", "customer", "anonymous"])
def test_operations_conform_to_openapi_document(stack, openapi_document, fuzzer, record_outcome, caller):
    session = requests.Session()
    session.trust_env = False

    def try_input(draw):
        case = target.draw_case(draw)
        response = case.call(
            stack.url, session, build_auth_headers(target.token), timeout=60, allow_redirects=False
        )
        record_outcome(str(response.status_code))
        try:
            case.validate_response(response, checks=CHECKS)
        except FailureGroup as failure_group:
            cause = f"{target.valid_request}: {failure_group.exceptions[0].title} {response.text:.300}"
            return cause, (case.path_parameters, case.query, case.body, case.headers)
        if (
            response.status_code < 300
            and target.valid_request.method == "POST"
            and target.valid_request.example["path"]
        ):
            target.create_example()  # The write may have cancelled or consumed the example's record.
        return None

    for operation in schemathesis.openapi.from_dict(openapi_document).get_all_operations():
        if operation.ok().definition.raw["operationId"] == "live":
            continue  # The response is an endless stream.
        if operation.ok().definition.raw["tags"] == ["platform"]:
            continue  # These routes belong to no tenant, and this server has them closed.
        target = FuzzTarget(stack, openapi_document, operation.ok(), caller)
        fuzzer.run(try_input, scale=2 if len(target.valid_request.inputs) > 4 else 1)

    assert not fuzzer.format_failures()
