# Copy to .github/workflows/game-data.yml, and change the paths to your own.
name: Game data
on: [push, pull_request]

permissions:
  contents: read

env:
  MAZEKIT_DEB: ${{ vars.MAZEKIT_DEB }}  # the address at which you keep the .deb that `make package` built

jobs:
  game-data:
    runs-on: ubuntu-latest
    container: debian:12  # the system that the .deb was built on
    steps:
      - name: Install mazekit
        run: |
          apt-get update && apt-get install -y curl
          curl --fail --location --output /tmp/mazekit.deb "$MAZEKIT_DEB"
          apt-get install -y /tmp/mazekit.deb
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
