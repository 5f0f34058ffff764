#!/bin/sh
# Checks the whole game, as CI would. Any options, such as --games 500, go to mazekit-sim.
set -eu
cd "$(dirname "$0")"

mazekit-map check .
mazekit-fsm check ai
mazekit-fsm test ai
mazekit-sim run balance.sim.json "$@"
mazekit-sim tune balance.sim.json --vary Windup=0.3..0.5:0.1 --target won_rate=0.65..0.9 "$@"
