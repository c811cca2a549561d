# Runs the real compiler, with ThreadSanitizer added. `tools.rs` sets $real and $tools.
# shellcheck shell=sh disable=SC2154

step='link'
for argument; do
    shift
    case $argument in
    -c | -S | -E | -M | -MM) step=compile ;;
    -shared) [ $step = link ] && step=library ;;
    --version | -dump* | -print-*) step=ask ;;
    # These flags would remove the line numbers from a report, or stop the build at a warning that we
    # caused.
    -s | -Wl,-s | -Wl,--strip-* | -Werror* | -pedantic-errors) continue ;;
    # These flags do not work together with ThreadSanitizer.
    -fsanitize=* | -l?san | -static* | -m32 | -flto* | -pg | --coverage | -fprofile-arcs | -fuse-ld=*) continue ;;
    esac
    set -- "$@" "$argument"
done
[ $step = ask ] && exec "$real" "$@"

# -O0: an optimiser may move a read out of its critical section. -fno-builtin: ThreadSanitizer would not
# see the accesses of a built-in `memcpy`.
set -- "$@" -fsanitize=thread -g -O0 -fno-builtin -U_FORTIFY_SOURCE
[ $step = compile ] && exec "$real" "$@"

# The linker's map tells `imports.rs` which functions the program calls.
set -- "$@" -Wl,--cref,--no-demangle -Xlinker -Map="$tools/map.$$"
[ $step = library ] && exec "$real" "$@"

# Our own code is compiled without the sanitizer.
for part in "$tools"/*.c; do
    "$real" -x c -O2 -fPIC -c "$part" -o "$part.$$.o" || exit
done
exec "$real" -Wl,--no-as-needed "$@" -x none "$tools"/*.$$.o -pthread -ldl \
    -Wl,--wrap=__tsan_read1,--wrap=__tsan_read4,--wrap=__tsan_read8,--wrap=__tsan_atomic_thread_fence \
    -Wl,--wrap=sysconf,--wrap=pthread_exit
