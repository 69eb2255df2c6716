"""Mutations of valid input, and the check that a command accepts the result or rejects it cleanly."""

from copy import deepcopy

import psycopg
from hypothesis import strategies as st

from slotkeeper.db.problems import parse_problem
from slotkeeper.errors import UserError

BOUNDARY_VALUES = [
    0,
    -1,
    1,
    2**31 - 1,
    2**31,
    2**63,
    10**400,
    0.5,
    1e308,
    "",
    " ",
    "\0",
    "x" * 5000,
    "infinity",
    "24:00",
]
SCALARS = st.sampled_from(BOUNDARY_VALUES) | st.booleans() | st.integers() | st.text(max_size=12)


def build_tree_strategy(leaves):
    return st.recursive(
        leaves,
        lambda children: (
            st.lists(children, max_size=3) | st.dictionaries(st.text(max_size=5), children, max_size=3)
        ),
        max_leaves=5,
    )


def list_nodes(tree):
    """Yields (container, key) for every value in `tree`."""
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from list_nodes(tree[key])


def mutate_tree(draw, tree, values):
    """Returns a copy with one or two values removed, replaced or swapped, and a list of the changes."""
    tree, changes = deepcopy(tree), []
    for _ in range(draw(st.integers(1, 2))):
        if not (nodes := list(list_nodes(tree))):
            break
        (parent, key), (other_parent, other_key) = (draw(st.sampled_from(nodes)) for _ in range(2))
        change = draw(st.sampled_from(["replace", "replace", "swap", "remove"]))
        if change == "remove":
            del parent[key]
        else:
            parent[key] = deepcopy(draw(values) if change == "replace" else other_parent[other_key])
        changes.append((key, "removed" if change == "remove" else parent[key]))
    return tree, changes


def mutate_bytes(draw, content):
    special_bytes = st.sampled_from(
        [b"", b'"', b"\r", b"\n", b"\0", b",", b";", b"[", b"=", b"\\", b"\xef\xbb\xbf"]
    )
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        end = start + draw(st.integers(0, 5))
        content = content[:start] + draw(special_bytes | st.binary(max_size=4)) + content[end:]
    return content


def capture_error_message(command):
    """Returns the error that the CLI would print, or None on success. Other exceptions propagate."""
    try:
        command()
    except UserError as error:
        return str(error)
    except psycopg.Error as error:
        if problem := parse_problem(error):
            return problem["detail"]
        raise
    return None


def find_failure(venue, command, record_outcome):
    """Returns the cause of a failure, or None if `command` succeeds or is rejected without writing."""
    rows_before = venue.dump_rows()
    try:
        error_message = capture_error_message(command)
    except Exception as error:  # noqa: BLE001 - any traceback is a failure.
        return f"{error!r:.200}"
    record_outcome("rejected" if error_message else "accepted")
    return (
        f"rows changed despite the error: {error_message}"
        if error_message and venue.dump_rows() != rows_before
        else None
    )
