"""Extracts the docs' code blocks, so that tests run the documented commands."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"


def list_code_blocks(page, language):
    code_blocks = re.findall(
        rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(), re.MULTILINE | re.DOTALL
    )
    assert code_blocks, f"{page} has no {language} code block"
    return code_blocks


def join_code_blocks(page, language):
    return "".join(list_code_blocks(page, language))
