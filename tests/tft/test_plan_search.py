"""Plans equal an unpruned search in fractions, on small games with every rule varied."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from exactodds import tft
from tests.oracles.tft_plan import Search, habit, reader

ODDS = [[50, 30, 20], [20, 40, 40], [0, 60, 40], [100, 0, 0], ["12.5", "37.5", 50]]


@st.composite
def games(draw):
    def pick(*values):
        return draw(st.sampled_from(values))

    copies, champions = [pick(3, 4, 2, 1) for _ in range(3)], [pick(2, 3, 1) for _ in range(3)]
    rules = tft.Rules.load("18").replace(
        copies=copies,
        champions=champions,
        odds=[pick(*ODDS[level:], *ODDS[:level]) for level in range(3)],
        xp_to_next=[pick(3, 2, 5), pick(4, 1, 6)],
        shop_size=pick(2, 3, 1),
        reroll_cost=pick(2, 1, 3),
        xp_price=pick(2, 1, 4),
        xp_per_purchase=pick(2, 3, 4),
        xp_per_round=pick(1, 0, 2),
        income=pick(2, 0, 3),
        interest_step=pick(3, 2, 5),
        interest_cap=pick(2, 0, 1),
        streak_gold={2: 1},
    )
    targets = []
    for _ in range(pick(2, 1, 3)):
        cost = pick(2, 1, 3)
        same = [target for target in targets if target.cost == cost]
        if len(same) < champions[cost - 1]:
            out = {pick("taken", "owned"): pick(0, 0, 0, 1)}
            new = tft.Target(cost=cost, need=pick(1, 2, 1, 2, 3, 0), price=cost + pick(0, 0, 1), **out)
            targets.append(pick(*same, new))
    rounds = pick(3, 2, 3, 1, 4)
    spare = {c: (champions[c - 1] - sum(t.cost == c for t in targets)) * copies[c - 1] for c in (1, 2, 3)}
    return rules, {
        "level": (level := pick(1, 1, 2, 3)),
        "xp": draw(st.integers(0, rules.xp_to_next.get(level, 1) - 1)),
        "gold": pick(9, 6, 12, 3, 0),
        "rounds": rounds,
        "targets": targets,
        "others_taken": {cost: pick(0, most // 2, most) for cost, most in spare.items()},
        "shop_model": pick("dealt", "independent"),
        "streak": pick(None, 0, 4),
        "wins": pick(False, True),
        "reserve": pick(0, 0, 2, 5),
        "rivals": {n: [pick(0, 1, 2) for _ in targets] for n in range(2, rounds + 1) if pick(0, 0, 1)},
    }


@settings(max_examples=25)
@given(games(), st.randoms())
def test_the_chance_and_every_decision_equal_an_unpruned_search(game, random):
    rules, keywords = game
    bounded = tft.best_plan(rules, **keywords, exact=False)
    assume(0 < float(bounded.chance) < 0.999)  # foregone games are left to the last test
    search, plan = Search(rules, **keywords), tft.best_plan(rules, **keywords)
    assert plan.chance == search.chance()
    assert search.chance() in bounded.chance
    looking = sorted(state for state in search.seen if search.prices(state))
    for state in looking[random.randrange(3) :: 1 + len(looking) // 10]:
        where = {name: getattr(state, name) for name in ("round", "gold", "level", "xp", "bought")}
        options, decision, roughly = search.options(state), plan.at(**where), bounded.at(**where)
        assert dict(decision.options) == options
        assert decision.action == max(options, key=options.get)
        assert decision.chance == options[roughly.action] == max(options.values())
        assert all(options[action] in bounds for action, bounds in roughly.options.items())


@settings(max_examples=15)
@given(games())
def test_habits_and_advice_are_worth_what_playing_them_gives_and_never_beat_the_plan(game):
    rules, keywords = game
    plan = tft.best_plan(rules, **keywords)
    assume(0 < plan.chance < 1)
    for name, chance in plan.habits.items():
        assert chance == Search(rules, **keywords, habit=habit(name)).chance()
    assert plan.advice_chance == Search(rules, **keywords, habit=reader(plan.advice)).chance()
    assert max(plan.habits.values()) <= plan.advice_chance <= plan.chance


@settings(max_examples=15)
@given(games(), st.integers(1, 9))
def test_any_game_is_solved_and_so_is_a_state_with_more_gold_than_the_plan_could_have(game, windfall):
    rules, keywords = game
    search = Search(rules, **keywords)
    state = search.new_round(search.start) if search.rounds > 1 else search.start
    state = state._replace(gold=state.gold + windfall)
    where = {name: getattr(state, name) for name in ("round", "gold", "level", "xp")}
    plan = tft.best_plan(rules, **keywords)
    assert plan.chance == search.chance()
    assert plan.at(**where).chance == search.value(state)
