"""Every relative link in README.md, CHANGELOG.md and docs/ points to an existing file and heading."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def read_without_code_blocks(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


@cache
def list_anchors(page):
    """Returns the anchors that GitHub generates: a repeated heading gets the suffix -1, -2 and so on."""
    headings = re.findall(r"^#+ (.+)$", read_without_code_blocks(page), re.MULTILINE)
    slug_counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {
        f"{slug}-{index}" if index else slug for slug, count in slug_counts.items() for index in range(count)
    }


def is_broken_link(page, link):
    url = urlsplit(link)
    if url.scheme:
        return False
    target = page.parent / unquote(url.path) if url.path else page
    return not target.exists() or (url.fragment != "" and url.fragment not in list_anchors(target))


def list_broken_links(page):
    text = re.sub(r"`[^`\n]*`", "", read_without_code_blocks(page))
    links = re.findall(r'(?:\]\(|<img src=")([^)"\s]+)', text)
    return [link for link in links if is_broken_link(page, link)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_relative_links_resolve(page):
    assert list_broken_links(page) == []


def test_list_broken_links_reports_missing_files_and_anchors(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# 1. A `title`\n## Notes\n## Notes\n```sh\n# Comment\n```\n"
        "[a](#1-a-title) [b](page.md#notes-1) [c](https://example.com/missing.md) `[d](code.md)`\n"
        '[`e`](missing.md) [f](#comment) [g](page.md#notes-2) <img src="missing.png">\n'
    )

    assert list_broken_links(page) == ["missing.md", "#comment", "page.md#notes-2", "missing.png"]
