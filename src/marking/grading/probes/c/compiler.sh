#!/bin/sh
# Stands first on PATH under each compiler's name. It runs the real one, with ThreadSanitizer added.
tools=$(dirname "$0")
PATH=${PATH#*:}
compiler=$(basename "$0")

step='link'
for argument; do
    shift
    case $argument in
    -c | -S | -E | -M | -MM) step=compile ;;
    --version | -dump* | -print-*) step=ask ;;
    # These would take the lines out of a report, or stop the build at a warning of our making.
    -s | -Werror*) continue ;;
    esac
    set -- "$@" "$argument"
done
[ $step = ask ] && exec "$compiler" "$@"

# With optimisation, a compiler may read early what the source reads only under a lock.
# With built-in functions, `memcpy` would go unseen.
set -- "$@" -fsanitize=thread -g -O0 -fno-builtin -U_FORTIFY_SOURCE
[ $step = compile ] && exec "$compiler" "$@"

# Our own code is compiled without the sanitizer.
for part in "$tools"/*.c; do
    "$compiler" -x c -O2 -fPIC -c "$part" -o "$part.$$.o" || exit
done
exec "$compiler" -Wl,--no-as-needed "$@" -x none "$tools"/*.$$.o -pthread -ldl \
    -Wl,--wrap=__tsan_read1,--wrap=__tsan_read4,--wrap=__tsan_read8,--wrap=sysconf
