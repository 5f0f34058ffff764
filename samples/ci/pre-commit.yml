# Copy to .pre-commit-config.yaml, and change the paths to your own. mazekit must be on PATH.
# No hook is passed the changed files: each checks whole folders, so that a change to a legend or a project rechecks the
# files that did not change.
repos:
  - repo: local
    hooks:
      - id: levels
        name: check levels
        entry: mazekit-map check levels
        files: ^levels/|(^|/)legend\.json$
        language: system
        pass_filenames: false
      # These three always run, since `files` does not see a subtree that was deleted.
      - id: trees
        name: check trees
        entry: mazekit-tree check brains
        always_run: true
        language: system
        pass_filenames: false
      - id: machines
        name: check machines
        entry: mazekit-fsm check brains
        always_run: true
        language: system
        pass_filenames: false
      - id: tests
        name: test trees and machines
        entry: mazekit-tree test brains
        always_run: true
        language: system
        pass_filenames: false
      - id: balance
        name: gate the balance
        entry: mazekit-sim run scenarios/arcade.sim.json --games 200
        files: ^(levels|brains|scenarios)/|(^|/)(legend|owl-bt)\.json$
        language: system
        pass_filenames: false
