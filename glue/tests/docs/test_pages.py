"""The deployment guide matches the settings module."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_deployment_guide_lists_every_environment_variable():
    settings_source = (ROOT / "glue/slotkeeper/settings.py").read_text()
    guide = (ROOT / "docs/guides/deploying.md").read_text()

    source_variables = set(re.findall(r"SLOTKEEPER_[A-Z_]+", settings_source))
    documented_variables = set(re.findall(r"^\| `(SLOTKEEPER_\w+)`", guide, re.MULTILINE))

    assert source_variables
    assert source_variables <= documented_variables
