"""The numbers on the pages of the first edition, whose copies do not call `use_story`.

Students still have those pages. So these values never change, not even when a story does.
"""

FIRST_EDITION: dict[int, dict[str, object]] = {
    0: {"tosses": 12, "heads": 3},
    # Exercise 1
    1: {},
    # Exercise 2
    2: {},
    # Exercise 3
    3: {},
    # Exercise 4
    4: {},
    # Exercise 5
    5: {},
    # Exercise 6
    6: {},
    # Exercise 7
    7: {"flips": 10, "later_heads": [4, 3], "fair_parameter": 500},
    # Exercise 8
    8: {},
    # Exercise 9
    9: {},
    # Exercise 10
    10: {},
}
