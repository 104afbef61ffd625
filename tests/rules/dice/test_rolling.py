"""The dice themselves: typed faces, what is shown, and checks."""

from itertools import product
from random import Random, SystemRandom

import pytest

from rules.dice import Cup, Die, RandomDice, d20_check, parse, read_faces, roll
from rules.refusal import Refusal


class Highest:
    def face(self, sides, alike):
        return sides


def once(typed, *faces):
    return roll(parse(typed), Cup(Highest(), faces))[0]


@pytest.mark.parametrize("typed", ["3 5", "3, 5", "3,5", " 3;\u00a05 "])
def test_faces_are_read(typed):
    assert read_faces(typed) == (3, 5)


def test_no_faces():
    assert read_faces(None) == read_faces(" ") == ()


@pytest.mark.parametrize("typed", ["0", "-1", "3+5", "3.5", "2d6", "²", "9" * 5000, "1 " * 1001])
def test_what_is_not_a_face(typed):
    with pytest.raises(Refusal, match="`rolls`"):
        read_faces(typed)


def test_missing_faces_are_rolled_and_typed_ones_are_marked():
    assert once("d4+2d6", 1, 2).groups == ((Die(4, 1, typed=True),), (Die(6, 2, typed=True), Die(6, 6)))


def test_spare_faces_are_left_over():
    cup = Cup(Highest(), (1, 2, 30))
    roll(parse("d6"), cup)
    assert cup.left_over == (2, 30)


def test_a_face_that_the_die_lacks():
    with pytest.raises(Refusal, match="5 for a d4"):
        once("d6+d4", 5, 5)


@pytest.mark.parametrize(
    ("typed", "faces", "dropped"),
    [("3d6k2", (4, 1, 5), [1]), ("2d6r1", (3, 1, 2), [1]), ("2d6!kl1", (6, 2, 3), [6, 2])],
)
def test_dropped_dice_are_shown(typed, faces, dropped):
    assert [die.face for die in once(typed, *faces).groups[0] if die.dropped] == dropped


@pytest.mark.parametrize(
    ("typed", "faces", "natural"),
    [("d4+d20+3", (2, 20), 20), ("d20+9 dis", (20, 1), 1), ("d20r1", (1, 7), 7), ("2d20", (10, 10), None)],
)
def test_the_natural_face(typed, faces, natural):
    assert once(typed, *faces).natural == natural


def test_endless_explosions_are_stopped():
    with pytest.raises(Refusal, match="1,000 dice"):
        once("d6!")


@pytest.mark.parametrize(("bonus", "twenty_passes"), [(0, False), (-15, False), (-15, True), (12, True)])
def test_a_check_keeps_the_lower_die(bonus, twenty_passes):
    for faces in product(range(1, 21), repeat=2):
        check = d20_check(Cup(None, faces), bonus, 10, disadvantage=True, twenty_passes=twenty_passes)
        assert [die.face for die in check.dice if not die.dropped] == [min(faces)]
        assert check.passed == (min(faces) + bonus >= 10 or (twenty_passes and min(faces) == 20))


def test_dice_come_from_the_operating_system(monkeypatch):
    monkeypatch.setattr(SystemRandom, "getrandbits", lambda self, bits: 3)
    assert RandomDice().face(10_000, None) == 4


def test_bits_that_would_favour_low_faces_are_drawn_again(monkeypatch):
    draws = iter([2**32 - 1, 2**32 - 4, 2**32 - 5])
    monkeypatch.setattr(SystemRandom, "getrandbits", lambda self, bits: next(draws))
    assert RandomDice().face(6, None) == 6


def test_every_face_comes_up():
    dice = RandomDice(Random(1))
    assert {dice.face(6, None) for _ in range(200)} == {1, 2, 3, 4, 5, 6}
