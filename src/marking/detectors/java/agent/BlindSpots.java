package watcher;

import java.util.regex.Pattern;

/** Ways to synchronise that no hook sees. */
final class BlindSpots {
    private static final Pattern UNDER_A_MAPS_LOCK = Pattern.compile(
            "java\\.util\\.concurrent\\.ConcurrentHashMap\\.(putVal|merge|compute.*)"
                    + "|java\\.util\\.stream\\.Collectors\\.lambda\\$groupingByConcurrent.*");

    private BlindSpots() {}

    /**
     * Notes a doubt if this call can synchronise unseen. We are then not sure of any race that we
     * find.
     */
    static void checkCall(String owner, String name) {
        boolean isUnseen = owner.equals("java/lang/invoke/VarHandle")
                || owner.equals("java/lang/invoke/MethodHandle")
                || (owner.equals("java/lang/reflect/Method") && name.equals("invoke"))
                || (owner.endsWith("/ThreadMXBean") && name.matches("get.*(Count|Ids|Info)"))
                || owner.endsWith("FieldUpdater")
                || owner.endsWith("misc/Unsafe")
                || owner.startsWith("java/io/Piped")
                || owner.startsWith("java/nio/channels/Pipe")
                || (owner.equals("java/util/concurrent/TimeUnit") && name.startsWith("timed"));
        if (isUnseen) {
            Report.doubt("it uses " + owner.substring(owner.lastIndexOf('/') + 1));
        }
    }

    /**
     * Returns {@code true} if a stream has called the program while holding the lock of the stream's
     * own map, as {@code toConcurrentMap} does with the function that merges two values.
     */
    static boolean isUnderAStreamsLock() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (UNDER_A_MAPS_LOCK.matcher(frame.getClassName() + "." + frame.getMethodName()).matches()) {
                return true;
            }
        }
        return false;
    }
}
