"""The chances of each outcome of one or more hits.

The system's own `guard`, `soak` and `suffer` are run once for each different case, and their results are chained.
Weights are whole numbers over one shared denominator, since fractions would be many times slower.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from rules.actions import Hit
from rules.character import Character
from rules.condition import OUTCOMES, Outcome, outcome
from rules.dice import Cup, Expression, RandomDice
from rules.dice.distribution import BUDGET, cost, distribution, too_big
from rules.dice.expression import dice_in, swap
from rules.events import Guard
from rules.hitting import armour_class, cushion_of, lands, read_hit, with_cushion
from rules.odds.branches import explore
from rules.refusal import within
from rules.scene import Scene
from rules.system import Cushion
from rules.systems import system_of
from rules.table import Table

MOST_HITS = 10
STEPS = 4_000_000
"""The budget of one question, in steps of about a quarter of a microsecond."""
SOAK_STEPS, SUFFER_STEPS = 8, 600

K = TypeVar("K")
T = TypeVar("T")
Body = int
Spread = dict[Cushion, int]


def hit_odds(table: Table, hit: Hit) -> dict[Outcome, Fraction]:
    """How the hit's first target ends up, each outcome counted once, as its worst."""
    within("hits", hit.hits, 1, MOST_HITS)
    chain = _Chain(table, hit)
    for _ in range(hit.hits):
        chain.add_hit()
    return chain.outcomes()


def chance_to_land(attack: Expression, ac: int) -> Fraction:
    d20 = next((dice for dice in dice_in(attack.term) if dice.is_one_d20), None)
    if d20 and cost(swap(attack.term, d20, 1)) * 20 > BUDGET:
        raise too_big()
    naturals = distribution(d20 or 0)
    chance = Fraction(0)
    for natural, ways in naturals.items():
        totals = distribution(swap(attack.term, d20, natural) if d20 else attack.term)
        landing = sum(count for total, count in totals.items() if lands(natural or None, total, ac))
        chance += Fraction(ways * landing, sum(totals.values()))
    return chance / sum(naturals.values())


class _Chain:
    def __init__(self, table: Table, hit: Hit) -> None:
        self.system, self.hit = system_of(table), hit
        scene = Scene(table, self.system, Cup(RandomDice()))
        damage, attack = read_hit(scene, hit)
        self.target = scene[hit.targets[0]]
        self.table = replace(table, characters={})

        totals = distribution(damage.term)
        self.damages = {total: ways for total, ways in totals.items() if total > 0}
        self.damage_ways = sum(self.damages.values())
        landing = chance_to_land(attack, armour_class(self.system, self.target)) if attack else 1
        self.hurts = landing * Fraction(self.damage_ways, sum(totals.values()))

        self.bodies: list[Character] = []
        self.numbers: dict[Hashable, Body] = {}
        self.guards: dict[Body, dict[Guard, Fraction]] = {}
        self.soaks: dict[tuple[Cushion, Guard], list[tuple[int, Cushion, int]]] = {}
        self.sufferings: dict[tuple[Body, int], dict[Body, Fraction]] = {}
        self.like_harms = {0: 0}
        self.steps = 0

        self.states: Mapping[Body, Spread] = {self.number(self.target): {cushion_of(self.system, self.target): 1}}
        self.out_of = 1
        self.dead = Fraction(0)
        self.refuse_if_too_wide()

    def refuse_if_too_wide(self) -> None:
        """Most questions that are too big can be told at once, by the cushions that they could reach."""
        span = max(self.damages, default=0) - min(self.damages, default=0) + 1
        size = sum(cushion_of(self.system, self.target))
        reached = sum(min(size + 1, len(self.damages) ** hits, span * hits) for hits in range(1, self.hit.hits))
        if reached * len(self.damages) > STEPS // 2:
            raise too_big()

    def spend(self, steps: int) -> None:
        """Called before the work, so that a refusal never waits for it."""
        self.steps += steps
        if self.steps > STEPS:
            raise too_big()

    def number(self, character: Character) -> Body:
        key = "dead" if character.is_dead else (outcome(character), self.system.essence(character))
        if key not in self.numbers:
            self.numbers[key] = len(self.bodies)
            self.bodies.append(character)
        return self.numbers[key]

    def scene(self, body: Body, cup: Cup) -> Scene:
        scene = Scene(self.table, self.system, cup)
        scene.characters[self.target.id] = self.bodies[body]
        return scene

    def guard(self, body: Body) -> dict[Guard, Fraction]:
        if body not in self.guards:
            self.guards[body] = explore(
                lambda cup: self.system.guard(self.scene(body, cup), self.bodies[body], self.hit)
            )
        return self.guards[body]

    def soak(self, cushion: Cushion, guard: Guard) -> list[tuple[int, Cushion, int]]:
        found: Counter[tuple[int, Cushion]] = Counter()
        for damage, ways in self.damages.items():
            left, harm = self.system.soak(cushion, guard, damage)
            if harm not in self.like_harms:
                self.like_harms[harm] = self.system.like_harm(self.target, harm)
            found[self.like_harms[harm], left] += ways
        return [(harm, left, ways) for (harm, left), ways in found.items()]

    def suffer(self, body: Body, harm: int) -> dict[Body, Fraction]:
        def run(cup: Cup) -> Body:
            scene = self.scene(body, cup)
            self.system.suffer(scene, self.bodies[body], self.hit, harm)
            return self.number(scene[self.target.id])

        return explore(run) if harm else {body: Fraction(1)}

    def add_hit(self) -> None:
        if not self.hurts:
            return
        harmed, harmed_scale = self.soak_all()
        new = [case for case in harmed if case not in self.sufferings]
        self.spend(len(new) * SUFFER_STEPS)
        self.sufferings |= {case: self.suffer(*case) for case in new}
        sufferings, suffered_scale = _whole({case: self.sufferings[case] for case in harmed})
        self.spend(sum(len(spread) * len(sufferings[case]) for case, spread in harmed.items()))

        scale, hurts = harmed_scale * suffered_scale, self.hurts
        states: defaultdict[Body, defaultdict[Cushion, int]] = defaultdict(lambda: defaultdict(int))
        moves = [
            (after, spread, ways * hurts.numerator)
            for case, spread in harmed.items()
            for after, ways in sufferings[case].items()
        ]
        if missed := (hurts.denominator - hurts.numerator) * scale:
            moves += [(body, spread, missed) for body, spread in self.states.items()]
        for body, spread, ways in moves:
            into = states[body]
            for cushion, weight in spread.items():
                into[cushion] += weight * ways
        self.out_of *= scale * hurts.denominator
        self.dead += Fraction(sum(states.pop(self.numbers.get("dead", -1), {}).values()), self.out_of)
        self.states = states

    def soak_all(self) -> tuple[Mapping[tuple[Body, int], Spread], int]:
        """The cushions left with each body and harm, and what their weights have been multiplied by."""
        guards, scale = _whole({body: self.guard(body) for body in self.states})
        cases = [
            (cushion, guard) for body, spread in self.states.items() for guard in guards[body] for cushion in spread
        ]
        new = set(cases).difference(self.soaks)
        self.spend(len(new) * len(self.damages) * SOAK_STEPS)
        self.soaks |= {case: self.soak(*case) for case in new}
        self.spend(sum(len(self.soaks[case]) for case in cases))

        harmed: dict[tuple[Body, int], Spread] = {}
        for body, spread in self.states.items():
            by_harm: defaultdict[int, defaultdict[Cushion, int]] = defaultdict(lambda: defaultdict(int))
            for guard, guard_ways in guards[body].items():
                for cushion, weight in spread.items():
                    weight *= guard_ways
                    for harm, left, ways in self.soaks[cushion, guard]:
                        by_harm[harm][left] += weight * ways
            harmed |= {(body, harm): left for harm, left in by_harm.items()}
        return harmed, scale * self.damage_ways

    def outcomes(self) -> dict[Outcome, Fraction]:
        cushions = {cushion for spread in self.states.values() for cushion in spread}
        # Hits only ever make things worse, so the worst of the body and of the pools is the worst of the whole.
        ranks = {each: OUTCOMES.index(outcome(with_cushion(self.system, self.target, each))) for each in cushions}
        weights = [0] * len(OUTCOMES)
        for body, spread in self.states.items():
            rank = OUTCOMES.index(outcome(self.bodies[body]))
            for cushion, weight in spread.items():
                weights[max(rank, ranks[cushion])] += weight
        chances = {name: Fraction(weight, self.out_of) for name, weight in zip(OUTCOMES, weights, strict=True)}
        chances["dead"] = self.dead
        return chances


def _whole(cases: Mapping[K, Mapping[T, Fraction]]) -> tuple[dict[K, dict[T, int]], int]:
    """Chances as whole numbers over one denominator."""
    scale = math.lcm(*{chance.denominator for chances in cases.values() for chance in chances.values()})
    whole = {
        case: {result: chance.numerator * (scale // chance.denominator) for result, chance in chances.items()}
        for case, chances in cases.items()
    }
    return whole, scale
