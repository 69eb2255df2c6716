"""The arguments that each operation needs to succeed, beyond the defaults in support/openapi.py.

Every module in this directory is loaded. It may define VENUE, which is merged into the venue definition, and
factory functions:

    @example("cancel_class", "get_roster")
    def create_class(venue):
        return {"id": ...}

A factory is called once for each operation that it is registered for. It returns path, query and body fields
in one dict, plus "token" if the caller is not the owner (None if the operation ignores credentials).
"""

EXAMPLES = {}


def example(*operation_ids):
    def register_factory(factory):
        for name in operation_ids:
            assert name not in EXAMPLES, f"{name} has two examples"
            EXAMPLES[name] = factory
        return factory

    return register_factory
