"""One tenant's rows, read as the superuser."""

from collections import defaultdict
from datetime import datetime
from functools import cache

parse_timestamp = datetime.fromisoformat


class Rows:
    """Each table is read once."""

    def __init__(self, admin, tenant):
        self._admin = admin
        self._tenant = tenant
        self.list_all = cache(self.list_all)
        self.index_by_id = cache(self.index_by_id)
        self.group_by = cache(self.group_by)

    def list_all(self, table):
        query = f"select coalesce(json_agg(t), '[]') from booking_data.{table} t where tenant = %s"
        return self._admin.execute(query, [self._tenant.code]).fetchone()[0]

    def index_by_id(self, table):
        return {row["id"]: row for row in self.list_all(table)}

    def group_by(self, table, column):
        groups = defaultdict(list)
        for row in self.list_all(table):
            groups[row[column]].append(row)
        return groups


def sum_column(rows, column="amount"):
    return sum(row[column] for row in rows)
