"""Requests the routes that the OpenAPI document omits, and the start of a live stream."""

from hypothesis import strategies as st

PATHS = [
    *("/", "/_web/", "/_web/shared/", "/_web/icon.svg", "/{}/book", "/{}/staff", "/healthz", "/openapi.json"),
    *("/v1/{}/return?", "/v1/{}/pay/", "/v1/{}/calendars/", "/v1/{}/live?location=", "/v1/{}/availability?"),
]
PATH_FRAGMENTS = [
    "%00",
    "%ff",
    "%2e%2e",
    "%2f",
    "%0d%0a",
    "%",
    "%ed%a0%80",
    "x" * 300,
    ".ics",
    "/",
    "&",
    "=",
    "main",
]
HEADERS = st.dictionaries(
    st.sampled_from(
        ["host", "range", "if-none-match", "if-modified-since", "accept-encoding", "authorization"]
    ),
    st.sampled_from(
        [b"[", b"a:b", b"\xff", b"bytes=9-1", b"bytes=0-1,5-", b"bytes=999999-", b"9" * 5000, b"*"]
    ),
    max_size=2,
)


def test_malformed_paths_and_headers_cause_no_server_error(stack, fuzzer, record_outcome):
    venue = stack.create_venue()

    def try_input(draw):
        path = draw(st.sampled_from(PATHS)).format(venue.code)
        path += "".join(draw(st.lists(st.sampled_from(PATH_FRAGMENTS), max_size=2)))
        method, headers = draw(st.sampled_from(["GET", "GET", "HEAD", "POST"])), draw(HEADERS)
        with stack.http.stream(method, stack.url + path, headers=headers) as response:
            record_outcome(str(response.status_code))
            return None if response.status_code < 500 else (f"{method} {path:.40}", (path, headers))

    fuzzer.run(try_input, scale=100)

    assert not fuzzer.format_failures()
