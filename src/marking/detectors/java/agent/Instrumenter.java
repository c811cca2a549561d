package watcher;

/**
 * Decides which hooks go around each instruction of one method. {@code original} writes the
 * instruction itself. The instruction's operands are saved in spare local variables, so that a hook
 * can have them too.
 */
abstract class Instrumenter {
    static final String OBJECT = "Ljava/lang/Object;";

    /** The facts about a method that are known before its code is read. */
    record Method(ClassLoader loader, String owner, String file, String name, int flags, int locals) {}

    final Method method;
    final Code code;
    /** The source line of the current instruction. */
    int line;

    Instrumenter(Method method, Code code) {
        this.method = method;
        this.code = code;
    }

    static Instrumenter of(Method method, Code code) {
        return method.loader() == null ? new JdkInstrumenter(method, code) : new ProgramInstrumenter(method, code);
    }

    abstract void entry();

    abstract void exit(Runnable original);

    abstract void field(boolean isStatic, boolean isWrite, String owner, String name, String type, Runnable original);

    abstract void call(boolean isStatic, String owner, String name, String descriptor, Runnable original);

    /**
     * Handles an access to an array element. {@code stored} is the kind of the stored value, or empty
     * for a read.
     */
    void element(String stored, Runnable original) {
        original.run();
    }

    void monitor(boolean isEntry, Runnable original) {
        original.run();
    }

    /** Marks the start of a {@code catch} or a {@code finally}. */
    void handler() {}

    /** Returns {@code true} if a method reference to this method must go through a {@link Bridge}. */
    boolean needsABridge(boolean hasReceiver, String owner, String name) {
        return false;
    }

    final void save(String kinds) {
        for (int place = kinds.length() - 1; place >= 0; place--) {
            code.store(kinds.charAt(place), slot(place));
        }
    }

    final void restore(String kinds) {
        for (int place = 0; place < kinds.length(); place++) {
            code.load(kinds.charAt(place), slot(place));
        }
    }

    /**
     * Returns the spare local variable for an operand. Each variable is two slots wide, to fit a long
     * or a double.
     */
    final int slot(int place) {
        return method.locals() + 2 * place;
    }
}
