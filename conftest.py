"""What nbval compares."""


def pytest_collectstart(collector):
    # Each output's plain text has its numbers. Its HTML repeats them, or holds a picture.
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)
