"""Applies the Riverside example, with mutated keys or bytes, to a tenant that has a booking."""

import re
import tomllib
from importlib.resources import files

import tomli_w
from hypothesis import strategies as st

from fuzz.mutations import SCALARS, build_tree_strategy, find_failure, list_nodes, mutate_bytes, mutate_tree
from slotkeeper.cli.venues import apply_venue

TOML_VALUES = st.one_of(
    st.floats(),
    st.dates(),
    st.times(),
    st.datetimes(timezones=st.none() | st.timezones()),
    st.sampled_from(
        ["0001-01-01", "9999-12-31", "00:00", "999999.99", "Europe/Nowhere", "JPY", 720, 1440, 10_000]
    ),
)


def test_mutated_venue_file_is_applied_or_rejected_cleanly(
    stack, connection, fuzzer, record_outcome, tmp_path
):
    venue = stack.create_venue()
    venue.book()
    text = (files("slotkeeper") / "examples/riverside.toml").read_text().replace("riverside", venue.code)
    valid_definition = tomllib.loads(re.sub(r"(\[resources\..*\])", r"\1\nhorizon_days = 2", text))
    keys = [
        key for (key,) in connection.execute("select distinct key from booking_ops.venue_keys() order by 1")
    ]
    path = tmp_path / "venue.toml"

    def try_input(draw):
        mutation = draw(st.sampled_from(["change", "change", "add", "bytes"]))
        if mutation == "bytes":
            content = changes = mutate_bytes(draw, tomli_w.dumps(valid_definition).encode())
        else:
            definition, changes = mutate_tree(
                draw, valid_definition, SCALARS | TOML_VALUES | build_tree_strategy(SCALARS)
            )
            if mutation == "add" and (
                tables := [table for table, _ in list_nodes(definition) if isinstance(table, dict)]
            ):
                changes.append(new_entry := (draw(st.sampled_from(keys)), draw(SCALARS | TOML_VALUES)))
                draw(st.sampled_from(tables)).update([new_entry])
            content = tomli_w.dumps(definition).encode()
        path.write_bytes(content)
        cause = find_failure(
            venue, lambda: apply_venue(connection, stack.vault, path, stack.url), record_outcome
        )
        return cause and (cause, changes)

    fuzzer.run(try_input, scale=40)

    assert not fuzzer.format_failures()
