package watcher;

/**
 * The few instructions that we add to a method. Each {@code Rewriter} writes them with the bytecode
 * library of its own JDK.
 *
 * <p>A kind is the letter of a type on the JVM's stack: I, J, F, D, or L for any object.
 */
interface Code {
    void store(char kind, int slot);

    void load(char kind, int slot);

    void pushInt(int value);

    void pushNull();

    void pushClass(String name);

    void callStatic(String owner, String name, String descriptor);

    /** Returns the kind of a type such as {@code Z} or {@code Ljava/lang/String;}. */
    static char kindOf(String descriptor) {
        return switch (descriptor.charAt(0)) {
            case 'L', '[' -> 'L';
            case 'J', 'F', 'D' -> descriptor.charAt(0);
            default -> 'I';
        };
    }
}
