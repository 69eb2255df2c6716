"""Counts a call's reads from PostgreSQL's statistics, including nested statements and foreign key checks."""

_READ_COUNTS_QUERY = """
    select relname, pg_stat_get_xact_tuples_returned(oid),
           case when relkind = 'i' then pg_stat_get_xact_blocks_fetched(oid) else 0 end
    from pg_class
    where relnamespace = 'booking_data'::regnamespace and relkind in ('r', 'i')
"""


def count_reads(server, query, arguments):
    """Return the query's result, and the (rows, index pages) read per relation. Needs a transaction."""
    initial_counts = {relation: counts for relation, *counts in server.execute(_READ_COUNTS_QUERY)}
    result = server.execute(query, arguments).fetchall()
    return result, {
        relation: (rows - initial_counts[relation][0], pages - initial_counts[relation][1])
        for relation, rows, pages in server.execute(_READ_COUNTS_QUERY)
    }
