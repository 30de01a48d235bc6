name: Test and build on each system

on: [push, pull_request, workflow_dispatch]

jobs:
  system:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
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

  download:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A download needs the glibc that it was built on, or a later one. The README states this one's.
          - { system: ubuntu-latest, container: "ubuntu:22.04" }
          - { system: windows-latest }
          - { system: macos-latest }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    env:
      UV_PYTHON: "3.13"
    steps:
      - name: What PyInstaller and Panda3D need, which the container lacks
        if: matrix.container
        run: apt-get update && apt-get install -y binutils ca-certificates libgl1 libegl1 libx11-6
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv run --extra download .ci/download.py
      - uses: actions/upload-artifact@v4
        with:
          name: anakata-${{ matrix.system }}
          path: dist/anakata-*
