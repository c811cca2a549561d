package watcher;

import java.util.Set;

/** Ways to synchronise that no hook sees. A program that has one is accused of nothing. */
final class BlindSpots {
    private static final Set<String> SYNCHRONISING_NAMES = Set.of(
            "join", "isAlive", "interrupt", "wait", "fork", "invoke", "submit", "execute", "complete",
            "countDown", "await", "arrive", "arriveAndAwaitAdvance", "acquire", "release", "lock", "unlock");

    private static volatile String referenceToACollection;
    private static volatile boolean hasConcurrentCollection;

    private BlindSpots() {}

    static void checkCall(String owner, String name) {
        boolean isUnseen = owner.equals("java/lang/invoke/VarHandle")
                || owner.equals("java/lang/invoke/MethodHandle")
                || (owner.equals("java/lang/reflect/Method") && name.equals("invoke"))
                || owner.endsWith("FieldUpdater")
                || owner.endsWith("misc/Unsafe")
                || owner.startsWith("java/io/Piped")
                || owner.startsWith("java/nio/channels/Pipe")
                || (owner.equals("java/util/concurrent/TimeUnit") && name.startsWith("timed"));
        if (isUnseen) {
            Report.doubt("it uses " + simpleName(owner));
        }
    }

    /** The call behind {@code latch::countDown} is in a hidden class, which no agent is shown. */
    static void checkMethodReference(String owner, String name) {
        String reference = "it uses the method reference " + simpleName(owner) + "::" + name;
        boolean isConcurrent = owner.startsWith("java/util/concurrent/") && !name.equals("<init>");
        if (isConcurrent || SYNCHRONISING_NAMES.contains(name)) {
            Report.doubt(reference + ", where a lambda could be followed");
        } else if (owner.matches("java/util/(Collection|List|Queue|Deque|Set|Map|Vector|Stack|Hashtable)")) {
            referenceToACollection = reference;
            checkCollections();
        }
        checkCall(owner, name);
    }

    static void noteConcurrentCollection() {
        hasConcurrentCollection = true;
        checkCollections();
    }

    private static void checkCollections() {
        if (hasConcurrentCollection && referenceToACollection != null) {
            Report.doubt(referenceToACollection + ", perhaps on a concurrent collection");
        }
    }

    private static String simpleName(String owner) {
        return owner.substring(owner.lastIndexOf('/') + 1);
    }
}
