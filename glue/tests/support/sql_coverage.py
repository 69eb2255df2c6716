"""A pytest plugin that measures the pgTAP suite's statement coverage of the payment and credit functions.

Each test attaches its profile to its report, which carries it here from a parallel test process.
"""

from collections import defaultdict

import pytest

from slotkeeper.db.functions import list_function_files
from slotkeeper.db.sources import SQL_ROOT
from support.pgtap import PGTAP_FILES, Profile

PROFILE_PROPERTY = "sql_profile"
MONEY_MODULES = {"billing", "checkout", "stripe"}
# The functions of other modules that move money.
OTHER_MONEY_FUNCTIONS = {
    *(
        "cancel_reservation",
        "process_cancellation_request",
        "cancel_booking",
        "change_extras",
        "confirm_hold",
    ),
    *("finish_booking", "get_amount_due", "pay_from_lots", "recalculate_price", "refund_cancellation"),
    *("add_retained_line", "apply_price_change", "calculate_change_price", "calculate_minimum_total"),
    *("calculate_refund", "calculate_service_line", "lock_refund", "release_seats", "resolve_refund_rule"),
    *("reconcile_booking_balance", "spend_credit", "spend_visits"),
}


def list_money_functions() -> list[str]:
    files = list_function_files(SQL_ROOT / "functions")
    if missing_names := OTHER_MONEY_FUNCTIONS - {path.stem for path in files.values()}:
        raise LookupError(f"No such SQL functions: {sorted(missing_names)}")
    return [
        name
        for name, path in files.items()
        if path.relative_to(SQL_ROOT / "functions").parts[0] in MONEY_MODULES
        or path.stem in OTHER_MONEY_FUNCTIONS
    ]


class SqlCoverage:
    def __init__(self, minimum: float) -> None:
        self.minimum = minimum
        self.profiles: list[Profile] = []
        self.lines: list[str] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call":
            self.profiles += [value for name, value in report.user_properties if name == PROFILE_PROPERTY]

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if len(self.profiles) < len(PGTAP_FILES):
            self.lines = [f"Not measured: {len(self.profiles)} of {len(PGTAP_FILES)} pgTAP files passed."]
            return

        rows = [row for profile in self.profiles for row in profile]
        statements = {(name, number, line) for name, number, line, _ in rows}
        missed_statements = statements - {
            (name, number, line) for name, number, line, was_executed in rows if was_executed
        }
        missed_lines = defaultdict(list)
        for name, _, line in sorted(missed_statements):
            missed_lines[name].append(str(line))
        self.lines = [
            f"{name}: not run at body line {', '.join(lines)}" for name, lines in missed_lines.items()
        ]

        covered_count = len(statements) - len(missed_statements)
        percent = 100 * covered_count / len(statements)
        self.lines.append(f"{covered_count} of {len(statements)} PL/pgSQL statements ran: {percent:.1f}%")
        if percent < self.minimum:
            self.lines.append(f"FAILED: at least {self.minimum:g}% must run.")
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.section("coverage of the payment and credit functions")
        for line in self.lines:
            terminalreporter.line(line)
