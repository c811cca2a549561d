# Runs the real `go`, with the race detector and our linker. `tools.rs` sets $real and $tools.
# shellcheck shell=sh disable=SC2154

command=$1
case $command in
build | run | install) shift ;;
*) exec "$real" "$@" ;;
esac

previous=
for argument; do
    shift
    # These flags would replace our own flags, or remove the line numbers from a report.
    case $previous:$argument in
    -ldflags:* | *:-ldflags* | *:-trimpath) ;;
    *) set -- "$@" "$argument" ;;
    esac
    previous=$argument
done
# Go would split the linker's path at a space, so Go is made to find the linker through PATH.
export PATH="$PATH:$tools" CGO_ENABLED=1 CC="${CC:-cc}"
exec "$real" "$command" -race -ldflags='-linkmode=external -extld=watched-linker' "$@"
