import re
from pathlib import Path

import psycopg

from simulation.guards import GUARDS, remove_guard_from_source
from simulation.seeded import open_seeded_harness
from slotkeeper.db.sources import SQL_ROOT


def test_short_seeded_run_violates_no_invariant(database):
    with open_seeded_harness(database, seed=1) as harness:
        harness.run(400)

    for label in (
        "create_hold",
        "(suspension)",
        "(deletion)",
        "stripe: pay",
        "event: dropped",
        "mail: delivered",
        "overlap: waited for a lock",
    ):
        assert harness.outcome_counts[label]["ok"], f"{label} never succeeded"


def test_workload_calls_every_public_operation(database):
    source = "".join(file.read_text() for file in Path(__file__).with_name("workload").glob("*.py"))
    with psycopg.connect(database.admin_url) as admin:
        names = admin.execute("select proname from pg_proc where pronamespace = 'booking'::regnamespace")
        missing_names = {name for (name,) in names} - set(re.findall(r'"(\w+)"', source))

    assert not missing_names, "add an action for each missing operation under simulation/workload"


def test_every_guard_pattern_matches_its_sql_file():
    for guard in GUARDS:
        file, source = remove_guard_from_source(guard, SQL_ROOT)
        assert source != file.read_text()
