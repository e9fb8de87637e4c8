"""Exhaustive searches through the engine alone: no bound, and no state is ever preferred to another."""

from dataclasses import replace
from itertools import count

from exactodds.b2.engine import begin, finish, set_buy_plan, set_eco_plan
from exactodds.b2.script import Move, Task, plain_entry


def switches(script):
    """The start, every eco tick and round start, and the end."""
    times = {*range(0, int(script.end) + 1, 6), *script.calendar.starts}
    return [script.start, *sorted(t for t in times if script.start < t < script.end), script.end]


def most_eco(scenario, *, end_cash=None, floor=None, limits=False):
    """The most eco over every open send, or none, at every switch; with `limits`, in any number of sets."""
    script = replace(scenario._script, eco_plan=())
    entries = [plain_entry(script.rules, script.calendar, name) for name in script.rules.sends]
    least = max((each for each in (end_cash, floor) if each is not None), default=None)

    def after(state, plan, time):
        twin = state.copy()
        twin.journal = None if floor is None else ()
        set_eco_plan(twin, plan)
        return finish(twin, time)

    def dips(state):
        journal = state.journal
        while journal:
            line, journal = journal
            if line[1][0] == "sends" and line[5] < floor:
                return True
        return False

    def ends(state, times):
        if not times:
            if not state.tasks and (least is None or state.cash >= least):
                yield state.eco
            return
        yield from ends(after(state, [], times[0]), times[1:])
        for entry in entries:
            if entry.opens <= state.time < entry.closes:
                for sets in count(1) if limits else [None]:
                    twin = after(state, [entry._replace(max_sends=sets)], times[0])
                    if dips(twin) or (limits and twin.sends - state.sends < sets):
                        break
                    yield from ends(twin, times[1:])

    return max(
        ends(begin(script), [script.start + t - script.start for t in switches(script)[1:]]), default=None
    )


def most_net_worth(scenario, max_farms, extra_times=()):
    """The most net worth over any farm actions at the start, at every payment, and at `extra_times`."""
    script = scenario._script
    fixed = sorted({script.end, *extra_times, *(t for t in script.calendar.starts if t < script.end)})
    seen, waiting, best = set(), [finish(begin(script), script.start)], None
    while waiting:
        state = waiting.pop()
        farms = [source for source in state.towers if source[0] == "farm"]
        due = {source: sorted(item[0::4] for item in state.agenda if item[3] == source) for source in farms}
        plots = sorted(str((state.towers[f].tiers, state.banks.get(f), due[f])) for f in farms)
        if (key := (state.time, state.cash, *plots)) in seen:
            continue
        seen.add(key)
        moves = [Move("buy_farm")] * (len(farms) < max_farms)
        for _, farm in farms:
            moves += [Move("upgrade_farm", farm, path=path) for path in ("top", "middle", "bottom")]
            moves.append(Move("sell_farm", farm, withdraw=True))
        for move in moves:
            twin = state.copy()
            set_buy_plan(twin, [Task((move,))])
            if not twin.tasks:
                waiting.append(twin)
        if state.time == script.end:
            best = state.net_worth if best is None else max(best, state.net_worth)
        else:
            waiting.append(finish(state, min(state.agenda[0][0], next(t for t in fixed if t > state.time))))
    return best
