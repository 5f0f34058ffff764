# Copy to .github/workflows/levels.yml, and change the levels' path to your own.
name: Levels
on: pull_request

permissions:
  contents: read
  pull-requests: write

env:
  MAZEKIT_ARCHIVE: ${{ vars.MAZEKIT_ARCHIVE }}  # the address at which you keep mazekit's .tar.gz for Linux

jobs:
  review:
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

      # Only new errors fail this step.
      - name: Compare with main
        env:
          BASE: HEAD^1
        run: mazekit-map diff levels --since "$BASE" --format markdown -o levels.md --report levels.html
      - name: Keep the page
        id: page
        uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: levels
          path: levels.html
      - name: Show it in the summary
        if: ${{ !cancelled() }}
        env:
          PAGE: ${{ steps.page.outputs.artifact-url }}
        run: |
          printf '\n[Each level before and after](%s)\n' "$PAGE" >> levels.md
          cat levels.md >> "$GITHUB_STEP_SUMMARY"
      # A pull request from a fork has a token that cannot comment. Each run replaces this workflow's last comment.
      - name: Post it
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          ISSUES: repos/${{ github.repository }}/issues
          PULL: ${{ github.event.pull_request.number }}
        run: |
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | contains("Each level before and after"))) | .id'
          last=$(gh api --paginate "$ISSUES/$PULL/comments" --jq "$ours" | tail -n 1)
          if [ -n "$last" ]; then
            gh api --silent --method PATCH "$ISSUES/comments/$last" --field body=@levels.md
          else
            gh api --silent "$ISSUES/$PULL/comments" --field body=@levels.md
          fi
