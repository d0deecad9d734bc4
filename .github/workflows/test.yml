name: test

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 1 * *"

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        include:
          - os: ubuntu-latest
            browser: /usr/bin/google-chrome
          - os: macos-latest
            browser: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
          - os: windows-latest
            browser: C:\Program Files\Google\Chrome\Application\chrome.exe
    runs-on: ${{ matrix.os }}
    env:
      CHROMIUM: ${{ matrix.browser }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: pip install uv
      - name: Take the newest dependencies
        if: github.event_name == 'schedule'
        shell: bash
        run: echo "UV_EXCLUDE_NEWER=$(date -u +%F)" >> "$GITHUB_ENV"
      - run: uv run --group browser pytest
