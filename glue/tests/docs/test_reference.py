"""The generated reference is up to date, and describes everything in the public API."""

import shutil
from importlib import import_module
from pathlib import Path

import psycopg
import pytest

from slotkeeper.db.catalogue import read_catalogue

ROOT = Path(__file__).parents[3]


@pytest.fixture
def render_pages(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return import_module("reference.pages").render_pages


@pytest.fixture(scope="module")
def catalogue(template):
    return read_catalogue(template.server_url)


def is_sentence(text):
    """A description that continues on a second line of a function's comment loses its final period."""
    return text is not None and text.endswith(".")


def test_generated_pages_are_up_to_date(render_pages, database):
    pages = render_pages(admin_url=database.admin_url, server_url=database.server_url)

    stale_paths = [
        str(path.relative_to(ROOT))
        for path, text in pages.items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    ]

    assert not stale_paths, f"Out of date: {', '.join(stale_paths)}. Run `make docs`."
    assert set(ROOT.glob("docs/reference/sql/*")) - pages.keys() == set()


def test_rendering_fails_for_function_without_example(render_pages, database, tmp_path):
    shutil.copytree(
        ROOT / "docs/examples", tmp_path / "examples", ignore=shutil.ignore_patterns("pricing.sql")
    )

    with pytest.raises(ValueError, match=r"booking\.get_quote has no example.*docs/examples/pricing\.sql"):
        render_pages(
            admin_url=database.admin_url,
            server_url=database.server_url,
            examples_directory=tmp_path / "examples",
        )


def test_every_type_and_field_has_a_description(catalogue):
    descriptions = {composite["name"]: composite["description"] for composite in catalogue["types"]} | {
        f"{composite['name']}.{field['name']}": field["meaning"]
        for composite in catalogue["types"]
        for field in composite["fields"]
    }

    undescribed_names = [name for name, text in descriptions.items() if not is_sentence(text)]

    assert undescribed_names == [], "Add these to booking_core.list_type_declarations."


def test_every_declaration_matches_one_type_or_field(catalogue, template):
    with psycopg.connect(template.admin_url) as connection:
        declared_names = connection.execute(
            "select concat_ws('.', 'booking', type_name, field_name)"
            " from booking_core.list_type_declarations()"
        ).fetchall()

    expected_names = [composite["name"] for composite in catalogue["types"]] + [
        f"{composite['name']}.{field['name']}"
        for composite in catalogue["types"]
        for field in composite["fields"]
    ]

    assert sorted(name for (name,) in declared_names) == sorted(expected_names)


def test_every_argument_has_a_description(catalogue):
    undescribed_names = [
        f"{function['name']}({argument['name']})"
        for function in catalogue["functions"]
        for argument in function["arguments"]
        if not is_sentence(argument["meaning"])
    ]

    assert undescribed_names == [], "Add a line `name: Description.` to each function's comment."
