package watcher;

import java.lang.reflect.Field;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** A place in the program at which a hook is called. */
final class Site {
    private static final Map<Integer, Site> ALL = new ConcurrentHashMap<>();
    private static final AtomicInteger COUNT = new AtomicInteger();

    final String file;
    final int line;
    /** The name of the field or of the called method. */
    final String name;

    private final String owner;
    private final Instrumenter.Method method;
    private final Map<Pattern, Boolean> matches = new IdentityHashMap<>(2);
    private volatile Optional<Field> field;

    private Site(Instrumenter.Method method, int line, String owner, String name) {
        // The file's name includes its package, as in `life/Board.java`.
        this.file = method.owner().substring(0, method.owner().lastIndexOf('/') + 1) + method.file();
        this.line = line;
        this.name = name;
        this.owner = owner;
        this.method = method;
    }

    /** Adds a site and returns the site's number, which the rewritten program passes to the hook. */
    static int add(Instrumenter.Method method, int line, String owner, String name) {
        int number = COUNT.getAndIncrement();
        ALL.put(number, new Site(method, line, owner, name));
        return number;
    }

    static Site numbered(int number) {
        return ALL.get(number);
    }

    /**
     * Returns {@code true} if {@link #name} fits the pattern. The answer is cached, so hold
     * {@link Hooks#LOCK}.
     */
    boolean isNamed(Pattern pattern) {
        return matches.computeIfAbsent(pattern, it -> it.matcher(name).matches());
    }

    boolean isInMethodOf(StackTraceElement frame) {
        return frame.getMethodName().equals(method.name())
                && frame.getClassName().equals(method.owner().replace('/', '.'));
    }

    /**
     * Returns {@code true} if the static method that is called here belongs to {@code type} or a
     * subclass.
     */
    boolean isInheritedFrom(Class<?> type) {
        try {
            return type.isAssignableFrom(ownerClass());
        } catch (ClassNotFoundException | LinkageError problem) {
            return false;
        }
    }

    private Class<?> ownerClass() throws ClassNotFoundException {
        return Class.forName(owner.replace('/', '.'), false, method.loader());
    }

    /**
     * Returns the field that is accessed here, or nothing for an interface's constant. This may load
     * classes, so call it with no lock held.
     */
    Optional<Field> field() {
        if (field == null) {
            field = findField();
        }
        return field;
    }

    private Optional<Field> findField() {
        try {
            for (Class<?> type = ownerClass(); type != null; type = type.getSuperclass()) {
                for (Field declared : type.getDeclaredFields()) {
                    if (declared.getName().equals(name)) {
                        return Optional.of(declared);
                    }
                }
            }
        } catch (ClassNotFoundException | LinkageError problem) {
            Report.blind("the field " + name + " could not be looked up");
        }
        return Optional.empty();
    }
}
