# Copy to .github/workflows/game-data.yml, and change the paths to your own.
name: Game data
on: [push, pull_request]

permissions:
  contents: read

env:
  MAZEKIT_ARCHIVE: ${{ vars.MAZEKIT_ARCHIVE }}  # the address at which you keep mazekit's .tar.gz for Linux

jobs:
  game-data:
    runs-on: ubuntu-latest
    steps:
      - name: Install mazekit
        run: |
          mkdir "$RUNNER_TEMP/mazekit"
          curl --fail --location --output "$RUNNER_TEMP/mazekit.tar.gz" "$MAZEKIT_ARCHIVE"
          tar -xzf "$RUNNER_TEMP/mazekit.tar.gz" --strip-components=1 -C "$RUNNER_TEMP/mazekit"
          echo "$RUNNER_TEMP/mazekit/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v6

      # Whole folders, so that a change to a legend or a project rechecks the files that did not change.
      - name: Check levels
        run: mazekit-map check levels --format github
      - name: Check trees
        if: ${{ !cancelled() }}
        run: mazekit-tree check brains --format github
      - name: Check machines
        if: ${{ !cancelled() }}
        run: mazekit-fsm check brains --format github
      - name: Test trees and machines
        if: ${{ !cancelled() }}
        run: mazekit-tree test brains --format github
      - name: Gate the balance
        run: mazekit-sim run scenarios/*.sim.json --format markdown --report report.html >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report.html
