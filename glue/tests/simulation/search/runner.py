"""Runs the sequences of each seed, and shrinks those that fail."""

import random
from collections import Counter, defaultdict
from typing import NamedTuple

from simulation.model.changes import ChangeModel, InvariantError
from simulation.search.generation import SequenceGenerator, build_venue_definition, draw_venue
from simulation.search.sandbox import OperationRejectedError
from simulation.search.scenario import Scenario

_REQUIRED_ARGUMENTS = {"payment", "percent", "action", "hours_before_start"}


class Finding(NamedTuple):
    seed: int
    venue: dict
    steps: list
    rule: str
    message: str

    def __str__(self):
        lines = [self.message, f"  seed {self.seed}, venue {self.venue}"]
        return "\n".join(lines + [f"  {number}. {step}" for number, step in enumerate(self.steps, 1)])

    def is_contained_in(self, other):
        """Returns whether `other` violates the same rule, with these operations as a subsequence."""
        operations = iter(step.operation for step in other.steps)
        return self.rule == other.rule and all(step.operation in operations for step in self.steps)


class Search:
    def __init__(self, sandbox, known_findings):
        """Skips a failure that contains one of `known_findings`, and appends each new finding to it."""
        self._sandbox = sandbox
        self._known_findings = known_findings
        # By operation, how often it succeeded and how often it failed with each error code.
        self.outcome_counts = defaultdict(Counter)

    def run_seed(self, seed, sequence_count):
        """Yields each new Finding, shrunk. A seed determines one venue and all its sequences."""
        rng = random.Random(f"search {seed}")
        venue = draw_venue(rng)
        self._sandbox.create_tenant(build_venue_definition(venue))
        generator = SequenceGenerator(rng, self._sandbox.argument_names)
        for _ in range(sequence_count):
            finding = self._run_sequence(seed, venue, generator.draw_sequence(), self.outcome_counts)
            if finding and not self._is_known(finding):
                finding = self._shrink(finding)
                self._known_findings.append(finding)
                yield finding

    def _is_known(self, finding):
        return any(known_finding.is_contained_in(finding) for known_finding in self._known_findings)

    def _run_sequence(self, seed, venue, steps, outcome_counts):
        """Returns a Finding with the steps up to the one that failed, or None."""
        with self._sandbox.isolate():
            scenario, model = Scenario(self._sandbox, venue), None
            for step_count, step in enumerate(steps, 1):
                try:
                    outcome = _perform_step(scenario, step)
                    outcome_counts[step.operation][outcome] += 1
                    if model:
                        model.check_step(step, scenario.take_snapshot())
                    elif outcome == "ok":
                        model = ChangeModel(scenario.take_snapshot(), scenario.bought_visit_count)
                    else:
                        break
                except InvariantError as error:
                    return Finding(seed, venue, steps[:step_count], error.rule, str(error))
                except Exception as error:  # noqa: BLE001 - an SQL error or a 5xx is a finding too.
                    return Finding(seed, venue, steps[:step_count], type(error).__name__, repr(error))
        return None

    def _shrink(self, finding):
        """Removes steps and optional arguments, one at a time, for as long as the same rule is broken."""
        for steps in _list_simplifications(finding.steps):
            shrunk_finding = self._run_sequence(finding.seed, finding.venue, steps, defaultdict(Counter))
            if shrunk_finding and shrunk_finding.rule == finding.rule:
                return self._shrink(shrunk_finding)
        return finding


def select_shortest(findings):
    """Returns the findings that contain no shorter one, shortest first."""
    selected = []
    for finding in sorted(findings, key=lambda finding: (len(finding.steps), finding.rule, finding.seed)):
        if not any(shorter.is_contained_in(finding) for shorter in selected):
            selected.append(finding)
    return selected


def _perform_step(scenario, step):
    try:
        scenario.perform(step)
    except OperationRejectedError as error:
        return str(error)
    return "ok"


def _list_simplifications(steps):
    for index in range(1, len(steps)):
        yield steps[:index] + steps[index + 1 :]
    for index, step in enumerate(steps):
        for name in step.arguments:
            if name not in _REQUIRED_ARGUMENTS and (name != "start" or step.operation == "move"):
                arguments = {key: value for key, value in step.arguments.items() if key != name}
                yield [*steps[:index], step._replace(arguments=arguments), *steps[index + 1 :]]
