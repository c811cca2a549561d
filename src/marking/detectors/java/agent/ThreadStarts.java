package watcher;

import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;

/**
 * Tells from the program's code whether the program could ever start a thread. A run that is stopped
 * early cannot show that.
 */
final class ThreadStarts {
    private static final Pattern METHODS = Pattern.compile("start|startVirtualThread|parallel.*");
    private static final Pattern CLASSES = Pattern.compile(
            "java/util/(Timer|concurrent/(?!TimeUnit|ThreadLocalRandom|atomic).*|stream/StreamSupport)"
                    + "|java/lang/reflect/.*|java/awt/.*|javax/.*");

    private record UsedClass(ClassLoader loader, String name) {}

    private static final Set<String> NAMED = ConcurrentHashMap.newKeySet();
    private static final Queue<UsedClass> TO_LOAD = new ConcurrentLinkedQueue<>();

    private static volatile boolean isFound;

    private ThreadStarts() {}

    /** Notes that the program's code uses this field or method. */
    static void noteUse(ClassLoader loader, String owner, String name) {
        if (METHODS.matcher(name).matches() || CLASSES.matcher(owner).matches()) {
            isFound = true;
        }
        String className = owner.replace('/', '.');
        if (Agent.isStudents(className) && NAMED.add(className)) {
            TO_LOAD.add(new UsedClass(loader, className));
        }
    }

    /**
     * Returns {@code true} if the code may start a thread. First loads the classes that the program
     * has not needed yet, so that their code is checked too.
     */
    static boolean areInTheCode() {
        while (!isFound && !TO_LOAD.isEmpty()) {
            UsedClass used = TO_LOAD.remove();
            try {
                Class.forName(used.name(), false, used.loader());
            } catch (ClassNotFoundException | LinkageError problem) {
                return true;
            }
        }
        return isFound || Report.isBlind();
    }
}
