import itertools
from dataclasses import replace
from time import perf_counter

_masses = itertools.count(2)


def uncached(physics):
    """The same flights under settings that no call has seen. With no force, mass does nothing."""
    return replace(physics, mass=next(_masses))


def race(name, ours, peer, check, count, goal=None, rounds=15):
    """Times the two in turn, and prints each one's best round. `check` is given both answers."""
    seconds = {ours: [], peer: []}
    for _ in range(rounds):
        answers = []
        for contender in (ours, peer):
            start = perf_counter()
            answers.append(contender())
            seconds[contender].append(perf_counter() - start)
    check(*answers)
    our_time, peer_time = (min(seconds[side]) / count * 1e6 for side in (ours, peer))
    ratio = peer_time / our_time
    verdict = f"goal {goal}x {'met' if ratio >= goal else 'MISSED'}" if goal else ""
    print(f"  {name:54} {our_time:9.2f} us  peer {peer_time:9.1f} us {ratio:7.2f}x  {verdict}")
