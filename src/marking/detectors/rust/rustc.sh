# Runs the real `rustc`, so that each branch is a step for `steps.c`. `tools.rs` sets $real and $tools.
# shellcheck shell=sh disable=SC2154

for argument; do
    shift
    # An older rustc refuses this beside our own level.
    [ "$argument" = -O ] || set -- "$@" "$argument"
done
# With no optimisation, merely joining a thread would take enough steps to pass for work.
exec "$real" "$@" -C opt-level=2 -C linker="$tools/watched-linker" -C passes=sancov-module \
    -C llvm-args=-sanitizer-coverage-level=3 -C llvm-args=-sanitizer-coverage-trace-pc
