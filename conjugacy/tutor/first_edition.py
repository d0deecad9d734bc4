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
    5: {"absences": [0, 2, None, 5, 2, 1, 0, 1, 1, 2], "typical": 1, "many": 5, "n_draws": 10_000},
    # Exercise 6
    6: {"absences": [0, 2, None, 5, 2, 1, 0, 1, 1, 2], "n_sets": 20_000},
    # Exercise 7
    7: {"flips": 10, "later_heads": [4, 3], "fair_parameter": 500},
    # Exercise 8
    8: {
        "lamps_tested": 30,
        "found_faulty": 1,
        "contract_limit": 0.1,
        "lamps_ordered": 200,
        "hikers": 180,
    },
    # Exercise 9
    9: {
        "readings": [9.5, 13.0, 8.5, 12.5, 11.0, 11.5],
        "gauge_sd": 3,
        "best_guess": 14,
        "guess_margin": 4,
        "safe_thickness": 12,
        "wanted_sd": 0.5,
    },
    # Exercise 10
    10: {
        "failures": [5, 1, 5, 14, 3, 19, 1, 1, 4, 22],
        "hours": [94.32, 15.72, 62.88, 125.76, 5.24, 31.44, 1.048, 1.048, 2.096, 10.48],
        "asked_pump": 9,
    },
}
