#!/bin/sh
# Usage: slurm.sh SCENARIO
# Plays a shard in each task of a Slurm array, and merges them. The nodes must share this folder.
set -eu
export SCENARIO="$1"
shards=$(mktemp -d shards.XXXXXX)
sbatch --wait --array=1-16 --cpus-per-task=8 --output="$shards/%a.log" \
    --wrap "mazekit-sim run \"\$SCENARIO\" --shard auto -o '$shards/{shard}.json'"
mazekit-sim merge "$shards"/*.json
