#!/bin/sh
# Usage: mpi.sh SCENARIO [MPIRUN OPTIONS]
# Plays a shard on each rank, and merges them. The ranks must share this folder.
set -eu
scenario=$1
shift
shards=$(mktemp -d shards.XXXXXX)
mpirun "$@" mazekit-sim run "$scenario" --jobs 1 --shard auto -o "$shards/{shard}.json"
mazekit-sim merge "$shards"/*.json
