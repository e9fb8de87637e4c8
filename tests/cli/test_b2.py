import json
from pathlib import Path

import pytest

import exactodds
from exactodds import b2

SHORT = """rounds = { stall_factor = 0 }
end = { round = 2 }
buy_plan = [{ actions = [{ do = "spend", amount = 5000 }] }]
"""


@pytest.fixture
def plan(cli):
    assert cli("b2 example plan.toml").code == 0
    return b2.simulate(b2.Scenario.load("plan.toml"))


def test_the_starter_plan_runs_without_a_problem(cli, plan):
    code, out, err = cli("b2 run plan.toml --strict")
    assert (code, err, plan.problems) == (0, "", ())
    assert out.startswith(f"{plan.cash:,.0f} cash and {plan.eco} eco at round 16")
    assert "upgrade farm 0 to 320" in out


def test_the_starter_never_replaces_a_plan(cli):
    Path("plan.toml").write_text(SHORT)
    assert cli("b2 example plan.toml").code == 2
    assert Path("plan.toml").read_text() == SHORT


@pytest.mark.parametrize("flags", ["--out ./plan.toml", "--end 5:30"])
def test_a_bad_flag_is_named_and_leaves_the_plan_whole(cli, plan, flags):
    code, _, err = cli(f"b2 run plan.toml {flags}")
    assert (code, err.startswith(f"exactodds: {flags[:5]}")) == (2, True)
    assert b2.Scenario.load("plan.toml") == plan.scenario


def test_game_data_is_not_written_under_a_name_that_could_not_be_read_back(cli):
    assert (cli("b2 rules mine.json").code, Path("mine.json").exists()) == (2, False)


def test_json_holds_exact_figures_and_the_plan_that_gave_them(cli, plan):
    cli("b2 run plan.toml --out run.json")
    stored = exactodds.load("run.json")
    assert (stored["cash"], stored["towers"][0]["break_even"]) == (plan.cash, plan.towers[0].break_even)
    question = json.loads(Path("run.json").read_text())["question"]
    Path("again.json").write_text(json.dumps(question["plan"]))
    assert b2.Scenario.load("again.json") == plan.scenario


@pytest.mark.parametrize(
    ("end", "moment"), [("8.5", {"round": 8.5}), ("R8", {"round": 8}), ("100s", {"seconds": 100})]
)
def test_end_stops_the_run_early(cli, plan, end, moment):
    cli(f"b2 run plan.toml --end {end} --out run.json")
    assert exactodds.load("run.json")["cash"] == plan.at(**moment).cash


@pytest.mark.parametrize("flags", ["", "--format json", "--format csv", "--out run.txt"])
def test_a_problem_reaches_the_terminal_in_every_format(cli, flags):
    Path("short.toml").write_text(SHORT)
    code, out, err = cli(f"b2 run short.toml --strict {flags}")
    assert code == 1
    assert "buy_plan[0]: spend 5,000 was never affordable: 3,350 short" in (err if flags else out)


def test_a_bad_plan_is_one_line_and_exit_2(cli):
    Path("bad.toml").write_text(SHORT.replace("spend", "spned"))
    message = 'bad.toml: buy_plan[0].actions[0].do: no action is called "spned". Did you mean "spend"?'
    assert cli("b2 run bad.toml") == (2, "", f"exactodds: {message}\n")


def test_compare_says_who_leads_and_draws_it(cli, plan):
    Path("idle$.toml").write_text("rounds = { stall_factor = 0.2 }\nend = { round = 16 }\n")
    code, out, _ = cli("b2 compare plan.toml idle$.toml --plot both.svg")
    assert code == 0
    assert out.startswith(
        f"plan ends {plan.net_worth - 650 - 54 * 250:,.0f} ahead of idle$ in net worth, and has led"
    )
    assert "idle$" in Path("both.svg").read_text()
    assert cli("b2 compare plan.toml plan.toml").code == 2


def test_the_plot_of_a_run_marks_its_purchases(cli, plan):
    cli("b2 run plan.toml --plot run.svg")
    assert "200 farm" in Path("run.svg").read_text()


@pytest.mark.parametrize("name", ["ours.csv", "ours.json"])
def test_verify_agrees_with_our_own_trajectory_and_spots_the_other_timing(cli, plan, name):
    cli(f"b2 run plan.toml --timing polled --show trajectory --out {name}")
    assert cli(f"b2 verify plan.toml {name} --timing polled").code == 0
    code, out, _ = cli(f"b2 verify plan.toml {name}")
    assert (code, out.startswith("Differs first at"), "agrees under --timing polled" in out) == (
        1,
        True,
        True,
    )


def test_the_game_data_and_the_schema_can_be_written_out(cli, plan):
    cli("b2 rules mine.toml")
    Path("own.toml").write_text(
        Path("plan.toml").read_text().replace('timing = "event"', 'rules = "mine.toml"')
    )
    assert b2.simulate(b2.Scenario.load("own.toml")).cash == plan.cash
    assert json.loads(cli("b2 schema").out)["required"] == ["rounds", "end"]
