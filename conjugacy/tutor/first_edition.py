"""The numbers on the pages of the first edition, whose copies do not call `use_story`.

Students still have those pages. So these values never change, not even when a story does.
"""

FIRST_EDITION: dict[int, dict[str, object]] = {
    0: {"tosses": 12, "heads": 3},
    # Exercise 1
    1: {
        "job_guess": 0.4,
        "job_range": (0.2, 0.6),
        "expected_accuracy": 0.8,
        "scientist_variance": 0.005,
        "colleague_variance": 0.05,
        "mushroom_guess": 0.9,
        "mushroom_range": (0.85, 1),
    },
    # Exercise 2
    2: {
        "heidi_guess": 0.05,
        "heidi_perhaps": 0.1,
        "heidi_never": 0.2,
        "peter_guess": 0.5,
        "dinner_guests": 6,
        "dinner_mixers": 1,
    },
    # Exercise 3
    3: {"firm_prior": (30, 10), "wanted_data_weight": 0.9},
    # Exercise 4
    4: {
        "chance_of_heads": 0.7,
        "run_lengths": [10, 30, 100],
        "customers": {
            "flat": (1, 1),
            "weak": (10, 4.5),
            "strong": (184, 80),
            "strong, far off": (80, 184),
        },
        "repeats": 10_000,
    },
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
