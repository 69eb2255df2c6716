"""Runs one job. SQL decides each step, and this module makes the external calls between steps."""

import logging
from collections.abc import Sequence
from typing import Any, LiteralString, Protocol
from uuid import UUID

from psycopg.rows import TupleRow
from psycopg.types.json import Jsonb

from slotkeeper.db.problems import format_error_reason

_ADVANCE_JOB = "select booking_ops.advance_job(%s, %s, %s, %s, %s)"

log = logging.getLogger(__name__)


class Database(Protocol):
    async def fetch_rows(self, query: LiteralString, arguments: Sequence[object]) -> list[TupleRow]:
        """`arguments[0]` is the tenant."""


class CallExecutor(Protocol):
    async def execute_call(self, call: Any) -> dict[str, Any]: ...


async def run_next_job(
    database: Database,
    calls: CallExecutor,
    tenant: str,
    subject_id: UUID | str | None = None,
    queue: str = "core",
    reraise: tuple[type[Exception], ...] = (),
) -> bool:
    """Returns false if no job is due. If this process dies, the lease expires and the job is claimed again.

    Every failure is recorded on the job. One of a type in `reraise` is then also raised.
    """
    claimed_rows = await database.fetch_rows(
        "select * from booking_ops.claim_job(%s, %s::uuid, %s)", [tenant, subject_id, queue]
    )
    if not claimed_rows:
        return False

    job = (tenant, *claimed_rows[0])
    response = None
    try:
        while call := (await database.fetch_rows(_ADVANCE_JOB, [*job, response]))[0][0]:
            response = Jsonb(await calls.execute_call(call))
    except Exception as error:  # For any error, the job must store the reason and be retried.
        reason = format_error_reason(error)
        log.warning("job %s of tenant %s failed: %s", job[1], tenant, reason)
        await database.fetch_rows("select booking_ops.fail_job(%s, %s, %s, %s, %s)", [*job, reason])
        if isinstance(error, reraise):
            raise
    return True
