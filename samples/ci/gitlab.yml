# Copy into .gitlab-ci.yml, and change the paths to your own. Set the variable MAZEKIT_ARCHIVE to the address at which
# you keep mazekit's .tar.gz for Linux.
.mazekit:
  image: buildpack-deps:curl  # any image with curl will do
  before_script:
    - mkdir "${TMPDIR:-/tmp}/mazekit"
    - curl --fail --location "$MAZEKIT_ARCHIVE" | tar -xz --strip-components=1 -C "${TMPDIR:-/tmp}/mazekit"
    - export PATH="${TMPDIR:-/tmp}/mazekit/bin:$PATH"

# Whole folders, so that a change to a legend or a project rechecks the files that did not change.
check:
  extends: .mazekit
  script:
    - mazekit-map check levels --format junit -o levels.xml || failed=1
    - mazekit-tree check brains --format junit -o trees.xml || failed=1
    - mazekit-fsm check brains --format junit -o machines.xml || failed=1
    - mazekit-tree test brains --format junit -o tests.xml || failed=1
    - test -z "$failed"
  artifacts:
    when: always
    reports:
      junit: "*.xml"

play:
  extends: .mazekit
  parallel: 4
  script:
    - mazekit-sim run scenarios/*.sim.json --report report.html --shard auto -o 'shard-{shard}.json'
  artifacts:
    paths: ["shard-*.json"]

gate:
  extends: .mazekit
  needs: [play]
  script:
    - mazekit-sim merge shard-*.json --report report.html --format junit -o gates.xml
  artifacts:
    when: always
    paths: [report.html]
    reports:
      junit: gates.xml
