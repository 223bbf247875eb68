import pytest


@pytest.mark.parametrize(
    ("first", "second"),
    [("Orc", "Orc 2"), ("orc 7", "Orc 8"), ("Orcling", "Orc"), ("300", "Orc"), (f"Orc {'9' * 66}", "Orc")],
)
def test_reinforcements_carry_on_the_numbering_of_their_namesakes_alone(gm, first, second):
    gm.do("add_foes", name=first, hp=10, count=1)
    gm.do("add_foes", name="Orc", hp=10, count=1)
    assert [foe.name for foe in gm.party.characters] == [first, second]
