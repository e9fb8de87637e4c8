"""The validation harness can fail, and no public solver escapes it."""

import ast
from pathlib import Path
from types import SimpleNamespace

import pytest

from exactodds import Distribution
from validation import discovery
from validation.__main__ import main
from validation.case import Compared, Mutant, Sampled
from validation.harness import Job, Mode, corrected, run_case

DIE = Distribution(dict.fromkeys(range(6), 1))


def declared():
    return [discovery.module_of(area) for area in discovery.areas()]


def outcomes(case):
    jobs = [Job("toy", case.name, name) for name in [None, *(mutant.name for mutant in case.mutants)]]
    return [(f.status, f.passed) for f in corrected([run_case(job, case, Mode(0)) for job in jobs])]


def test_every_public_solver_has_a_case():
    assert discovery.coverage_faults(discovery.public_names(), declared()) == []


def test_a_solver_or_method_without_a_case_is_named():
    public = {"g.odds", "g.Deck", "g.Deck.size", "g.Roll", "g.Roll.chance", "g.Roll.wait", "g.fit", "g.new"}
    case = SimpleNamespace(covers=["g.odds", "g.Roll.chance", "g.gone"])
    module = SimpleNamespace(CASES=[case], NOT_SOLVERS=["g.Deck"], FITTED=["g.fit"])
    faults = discovery.coverage_faults(public, [module])
    assert [fault.split()[0] for fault in faults] == ["g.Roll.wait", "g.new", "g.gone"]
    assert {"tft.copies", "tft.Rolldown.wait", "tft.Rolldown.obstacles"} <= discovery.public_names()


def test_samplers_import_rule_data_and_nothing_else():
    imported = set()
    for path in Path(discovery.__file__).with_name("samplers").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                imported.update(prefix + alias.name for alias in node.names)
    assert "validation.samplers.tft.Player" in imported
    shared = {name for name in imported if name.startswith(("exactodds", "validation.cases"))}
    assert shared <= {"exactodds.tft.Rules", "exactodds.b2.Rules", "exactodds.b2.Scenario"}


def test_a_sampled_case_must_agree_and_its_mutants_must_differ():
    def fair(rng):
        return rng.randrange(6)

    mutants = [
        Mutant("loaded", lambda rng: min(rng.randrange(7), 5)),
        Mutant("harmless", fair),
        Mutant("broken", lambda rng: 1 // 0),
    ]
    case = Sampled(name="die", covers=[], exact=lambda: DIE, sample=fair, mutants=mutants)
    assert outcomes(case) == [("agrees", True), ("differs", True), ("agrees", False), ("crashed", False)]


def test_a_small_real_bias_fails_a_case():
    case = Sampled(name="coin", covers=[], exact=lambda: "1%", sample=lambda rng: rng.random() < 0.025)
    assert outcomes(case) == [("close", False)]


@pytest.mark.parametrize(("naive", "result"), [(abs, ("equal", True)), (int, ("differs", False))])
def test_a_compared_case_must_be_equal_and_its_mutants_must_not(naive, result):
    mutants = [Mutant("capped", lambda n: min(abs(n), 8)), Mutant("harmless", abs)]
    case = Compared(
        name="size",
        covers=[],
        question=lambda rng: rng.randint(-9, 9),
        exact=abs,
        naive=naive,
        mutants=mutants,
    )
    assert outcomes(case) == [result, ("differs", True), ("equal", False)]


def test_a_seed_depends_on_the_root_and_the_name_alone():
    draws = [Mode(seed).random(name).random() for seed, name in [(0, "a"), (0, "a"), (0, "b"), (1, "a")]]
    assert draws[0] == draws[1] and len(set(draws)) == 3


def test_the_command_prints_a_report(capsys):
    assert main(["tft_economy", "--only", "price of a level", "--jobs", "1"]) == 0
    assert "Passed: 1 of 1 cases agree, 1 of 1 mutants are caught" in capsys.readouterr().out
