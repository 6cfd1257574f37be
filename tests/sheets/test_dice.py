from sheets.dice import fair


def test_a_fair_die_shows_each_of_its_faces_and_no_other():
    assert {fair(6) for _each in range(1000)} == {1, 2, 3, 4, 5, 6}  # By chance, once in 10 ** 78 runs.
