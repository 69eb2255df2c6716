import psycopg
import pytest

from support.hooks import add_hook


def test_set_hook_is_rejected_on_citus(stack):
    venue = stack.create_venue()
    with pytest.raises(psycopg.Error, match="Hooks are not supported on Citus"):
        add_hook(venue, "validate", "return 'No.'")
    assert venue.create_hold()["status"] == "active"
