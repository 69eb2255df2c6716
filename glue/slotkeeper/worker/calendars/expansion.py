"""Expands an ICS file into busy intervals. The worker runs this module as a child process, because a
recurrence rule can need unbounded time and memory.

Arguments: the time zone, and the start and end of the range. It reads the file from standard input, and
writes `{"events": [...]}` or `{"reason": ...}` to standard output. A reason never quotes the file.
"""

import json
import os
import re
import resource
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import recurring_ical_events
from icalendar import Calendar

MAX_OCCURRENCES = 10_000
MAX_MEMORY_BYTES = 1024**3
MAX_CPU_SECONDS = 20

# The UID of a booking is its hold's id. Google Calendar omits the hyphens and appends @google.com.
_HOLD_UID = re.compile(r"([0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12})(?:@.*)?", re.IGNORECASE)


def _convert_to_utc(value: date, time_zone: ZoneInfo) -> datetime:
    """A date, or a time without a zone, is local to `time_zone`."""
    instant = value if isinstance(value, datetime) else datetime.combine(value, time())
    return (instant if instant.tzinfo else instant.replace(tzinfo=time_zone)).astimezone(UTC)


def _is_busy(event: Any) -> bool:
    return (
        str(event.get("STATUS", "")).upper() != "CANCELLED"
        and str(event.get("TRANSP", "")).upper() != "TRANSPARENT"
    )


def _extend_until_dates(calendar: Any) -> None:
    """Makes an UNTIL date cover its whole local day. The library reads it as midnight UTC."""
    for event in calendar.walk("VEVENT"):
        rules = event.get("RRULE", [])
        for rule in rules if isinstance(rules, list) else [rules]:
            match rule.get("UNTIL"), event["DTSTART"].dt:
                case [date() as until], datetime() as start if not isinstance(until, datetime):
                    day_end = datetime.combine(min(until, date(9999, 1, 1)), time(23, 59, 59), start.tzinfo)
                    rule["UNTIL"] = [day_end.astimezone(UTC) if start.tzinfo else day_end]


def _list_busy_periods(
    calendar: Any, start: datetime, end: datetime
) -> Iterator[tuple[date, date, str | None]]:
    """Yields each period's start and end, and its UID if that can be a hold's id."""
    # The margin covers times without a zone, which the library compares as if they were in UTC.
    margin = timedelta(days=1)
    for event in recurring_ical_events.of(calendar).between(start - margin, end + margin):
        if _is_busy(event):
            uid = _HOLD_UID.fullmatch(str(event.get("UID", "")))
            yield event.start, event.end, uid[1] if uid else None
    for component in calendar.walk("VFREEBUSY"):
        periods = component.get("FREEBUSY", [])
        for period in periods if isinstance(periods, list) else [periods]:
            if str(period.params.get("FBTYPE", "")).upper() != "FREE":
                yield period.start, period.end, None


def expand_calendar(content: bytes, time_zone: ZoneInfo, start: datetime, end: datetime) -> dict[str, Any]:
    content = content.removeprefix(b"\xef\xbb\xbf").strip()
    if content[:15].upper() != b"BEGIN:VCALENDAR" or content[-13:].upper() != b"END:VCALENDAR":
        return {"reason": "The response is not a complete ICS calendar."}

    calendar = Calendar.from_ical(content)
    _extend_until_dates(calendar)
    events = []
    for period_start, period_end, hold_id in _list_busy_periods(calendar, start, end):
        starts_at = max(start, _convert_to_utc(period_start, time_zone))
        ends_at = min(end, _convert_to_utc(period_end, time_zone))
        if starts_at < ends_at:
            events.append({"starts_at": starts_at.isoformat(), "ends_at": ends_at.isoformat(), "id": hold_id})
        if len(events) > MAX_OCCURRENCES:
            return {"reason": f"The calendar has more than {MAX_OCCURRENCES} busy occurrences."}
    return {"events": events}


def main() -> None:
    os.nice(10)
    # The CPU limit also stops a process whose worker was killed.
    for limit, value in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_CPU, MAX_CPU_SECONDS),
        (resource.RLIMIT_AS, MAX_MEMORY_BYTES),
    ):
        with suppress(ValueError, OSError):  # The platform lacks this limit, or has a lower one.
            resource.setrlimit(limit, (value, value))
    time_zone, start, end = sys.argv[1:]
    result = expand_calendar(
        sys.stdin.buffer.read(),
        ZoneInfo(time_zone),
        datetime.fromisoformat(start),
        datetime.fromisoformat(end),
    )
    json.dump(result, sys.stdout)


if __name__ == "__main__":
    main()
