"""A program written against one release keeps working in every later one."""

import re
from pathlib import Path

from tests import surface

ROOT = Path(__file__).parents[1]
PINNED = (ROOT / "tests" / "stored" / "interface.txt").read_text(encoding="utf-8").splitlines()


def test_no_public_name_signature_or_flag_has_changed():
    gone = sorted(set(PINNED) - set(surface.lines()))
    assert not gone, "A released line may only gain an optional argument, flag or choice."


def test_nothing_has_become_public_by_accident():
    assert not sorted(set(surface.lines()) - set(PINNED)), surface.__doc__


def test_the_api_page_lists_every_export():
    sections = re.split(r"^## ", (ROOT / "docs" / "api.md").read_text(encoding="utf-8"), flags=re.MULTILINE)
    listed = {section.split()[0].strip("`"): re.findall(r"`(\w+)", section) for section in sections}
    paths = [name.rpartition(".") for name, _ in surface.exports()]
    assert not [(package, name) for package, _, name in paths if name not in listed[package]]
