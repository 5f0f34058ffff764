# Copy to .github/workflows/balance.yml, and change the scenario's path to your own.
name: Balance
on: pull_request

permissions:
  contents: read
  pull-requests: write

env:
  MAZEKIT_DEB: ${{ vars.MAZEKIT_DEB }}  # the address at which you keep the .deb that `make package` built

jobs:
  compare:
    runs-on: ubuntu-latest
    container: debian:12  # the system that the .deb was built on
    steps:
      - name: Install mazekit
        run: |
          apt-get update && apt-get install -y curl git gh
          curl --fail --location --output /tmp/mazekit.deb "$MAZEKIT_DEB"
          apt-get install -y /tmp/mazekit.deb
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2  # the pull request merged into main, and main as its first parent
          persist-credentials: false

      - name: Compare with main
        env:
          BASE: HEAD^1
        run: mazekit-sim compare scenarios/arcade.sim.json --since "$BASE" --format markdown -o comparison.md
      - name: Show it in the summary
        if: ${{ !cancelled() }}
        run: cat comparison.md >> "$GITHUB_STEP_SUMMARY"
      # A pull request from a fork has a token that cannot comment.
      - name: Post it
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          PULL: ${{ github.event.pull_request.html_url }}
        run: gh pr comment "$PULL" --body-file comparison.md --edit-last || gh pr comment "$PULL" --body-file comparison.md
