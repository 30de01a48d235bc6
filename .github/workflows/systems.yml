name: Test and build on each system

on: [push, pull_request, workflow_dispatch]

jobs:
  system:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Every test
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb xdotool x11-xkb-utils glslang-tools libgl1 libegl1 libglx-mesa0 libegl-mesa0 libgl1-mesa-dri
          uv run --extra test pytest -q -n 2
      - name: The tests that need neither X11 nor OpenGL, which these runners lack
        if: runner.os != 'Linux'
        run: uv run --extra test pytest -q -n 2 -m "not graphics" -k "not kill" --ignore tests/modes
      - name: The download
        if: matrix.python == '3.13'
        run: uv run --extra download .ci/download.py
      - uses: actions/upload-artifact@v4
        if: matrix.python == '3.13'
        with:
          name: anakata-${{ matrix.system }}
          path: dist/anakata-*
