# Copy to .github/workflows/balance.yml, and change the scenario's path to your own.
name: Balance
on: pull_request

permissions:
  contents: read
  pull-requests: write

env:
  MAZEKIT_ARCHIVE: ${{ vars.MAZEKIT_ARCHIVE }}  # the address at which you keep mazekit's .tar.gz for Linux

jobs:
  compare:
    runs-on: ubuntu-latest
    steps:
      - name: Install mazekit
        run: |
          mkdir "$RUNNER_TEMP/mazekit"
          curl --fail --location --output "$RUNNER_TEMP/mazekit.tar.gz" "$MAZEKIT_ARCHIVE"
          tar -xzf "$RUNNER_TEMP/mazekit.tar.gz" --strip-components=1 -C "$RUNNER_TEMP/mazekit"
          echo "$RUNNER_TEMP/mazekit/bin" >> "$GITHUB_PATH"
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
