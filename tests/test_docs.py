"""Every example in the README and the docs runs, and prints what the page says it does."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def check_commands(block, cli):
    """`$ exactodds ...`, perhaps ending in `> file`, and what it prints: standard output, then errors."""
    for example in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        program, *words = shlex.split(command, comments=True)
        assert program == "exactodds", f"only exactodds runs in a console block; use an sh block: {command}"
        target = None
        if words[-2:-1] == [">"]:
            *words, _, target = words
        code, out, err = cli("", *words)
        if target:
            Path(target).write_text(out, encoding="utf-8")
        printed = err if target else out + err
        assert code != 2 or expected.strip().startswith("exactodds:"), f"{command}\n{err}"
        if expected.strip():
            assert doctest.OutputChecker().check_output(expected, printed, FLAGS), f"{command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run(page, cli):
    text, names = page.read_text(encoding="utf-8"), {}
    for block in BLOCK.finditer(text):
        language, info, body = block.groups()
        if title := re.search(r'title="([^"]+)"', info):
            Path(title[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(title[1]).write_text(body, encoding="utf-8")
        elif language == "console":
            check_commands(body, cli)
        elif language == "pycon":
            line = text.count("\n", 0, block.start()) + 1
            test = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), line)
            report = []
            failed, _ = doctest.DocTestRunner(optionflags=FLAGS).run(
                test, out=report.append, clear_globs=False
            )
            assert not failed, "".join(report)
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", line.lower()).replace(" ", "-") for line in headings]
