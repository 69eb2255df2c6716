"""The table of error codes."""

from collections.abc import Iterator

from reference.markdown import format_table
from slotkeeper.db.catalogue import Catalogue


def render_errors(catalogue: Catalogue) -> Iterator[str]:
    yield (
        "Match on an error's `code`, because its `title` can change between releases. In SQL, the SQLSTATE "
        "is `PT` followed by the HTTP status, such as `PT409`."
    )
    problems = sorted(
        catalogue["problems"].values(), key=lambda problem: (problem["status"], problem["code"])
    )
    yield format_table(
        ["Status", "Code", "Title"],
        ([problem["status"], f"`{problem['code']}`", problem["title"]] for problem in problems),
    )
