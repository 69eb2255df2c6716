import psycopg
import pytest

from simulation.guards import remove_guard_from_source
from simulation.search.runner import Search
from simulation.search.sandbox import open_sandbox
from slotkeeper.db.sources import SQL_ROOT


def test_search_finds_no_violation_of_the_money_invariants(database):
    with open_sandbox(database) as sandbox:
        search = Search(sandbox, [])
        findings = [finding for seed in (1, 3) for finding in search.run_seed(seed, 30)]

    assert not findings, "\n\n".join(map(str, findings))
    for operation in ("buy_court", "buy_class", "buy_series", "move", "refund_booking", "cancel_booking"):
        assert search.outcome_counts[operation]["ok"], f"{operation} never succeeded"


@pytest.mark.parametrize(
    ("guard", "seed", "invariant"),
    [
        ("declining a venue's move", 3, "A"),
        ("the money limit on a move", 3, "B"),
        ("credit for part of a visit", 1, "C"),
    ],
)
def test_search_finds_and_shrinks_a_violation_when_a_guard_is_removed(database, guard, seed, invariant):
    with psycopg.connect(database.admin_url) as admin:
        admin.execute(remove_guard_from_source(guard, SQL_ROOT)[1])

    with open_sandbox(database) as sandbox:
        finding = next(Search(sandbox, []).run_seed(seed, 300), None)

    assert finding, f"300 sequences of seed {seed} passed without the guard"
    assert finding.rule.startswith(f"{invariant}:"), str(finding)
    assert len(finding.steps) <= 4, str(finding)
