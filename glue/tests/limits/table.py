"""The table in docs/reference/limits.md: each row's name, with its maximum and its error code."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[3]
TEXT = (ROOT / "docs/reference/limits.md").read_text().partition("\n## ")[0]

TABLE = {
    name: (int(re.sub(r"\D", "", maximum.split()[0]) or 0), error_code.strip("`"))
    for name, maximum, error_code in re.findall(
        r"^\|[^|]*\| (.+?) \| ([\d\[].*?) \| (.+?) \|$", TEXT, re.MULTILINE
    )
}
