package watcher;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * A call on a collection that has no lock, or on a {@code StringBuilder}. We put no hook inside these classes.
 *
 * <p>Instead, a collection's structure counts as one variable. Every call reads it, and a call that changes the
 * size writes it. Each item is a variable too. So threads may {@code set} different indices of a list, or
 * {@code put} different keys that a map already has, as the javadoc allows.
 */
final class PlainCollectionCall extends Call {
    /** The key, in {@link Memory}, of a collection's structure. No item's key can equal it. */
    static final Object STRUCTURE = new Object();

    /** A subclass is not watched, since it may add locks. */
    static final Set<Class<?>> CLASSES = Set.of(
            ArrayList.class, LinkedList.class, Arrays.asList().getClass(), ArrayDeque.class, PriorityQueue.class,
            HashMap.class, LinkedHashMap.class, TreeMap.class, HashSet.class, LinkedHashSet.class, TreeSet.class,
            StringBuilder.class, BitSet.class);

    private static final Set<String> READING_AN_ITEM = Set.of("get", "getOrDefault", "charAt");
    private static final Set<String> WRITING_AN_ITEM =
            Set.of("set", "setCharAt", "put", "replace", "merge", "compute", "computeIfPresent");
    private static final Set<String> READING_EVERY_ITEM = Set.of("forEach", "toString", "toArray", "clone");
    private static final Set<String> REARRANGING = Set.of("sort", "reverse");
    private static final Set<String> CHANGING_BITS = Set.of("set", "clear", "flip", "and", "andNot", "or", "xor");
    private static final Set<String> GIVING_A_VIEW = Set.of("iterator", "keySet", "values", "entrySet");
    private static final Pattern RESIZING = Pattern.compile(
            "(add|remove|put|compute|offer|poll|append|delete).*"
                    + "|clear|merge|push|pop|retainAll|insert|replace|setLength");
    /** When a thread has more views than this, we forget its views. */
    private static final int MOST_VIEWS = 1_000;

    /** An iterator, or a map's keys, values or entries. */
    static final class View {
        final Object collection;
        int nextIndex;

        View(Object collection) {
            this.collection = collection;
        }
    }

    /** The call's first argument, which may be an index or a key. */
    private final Object argument;
    /** The collection that is behind {@code object}, or null if we do not know it. */
    private Object collection;

    private int sizeBefore;

    PlainCollectionCall(Object object, Object argument, Site site) {
        super(object, site);
        this.argument = argument;
    }

    static boolean takesAKey(String name) {
        return READING_AN_ITEM.contains(name) || WRITING_AN_ITEM.contains(name);
    }

    @Override
    void begin(ThreadRecord thread) {
        View view = thread.views.get(object);
        if (view == null && !CLASSES.contains(object.getClass())) {
            return;
        }
        collection = view == null ? object : view.collection;
        sizeBefore = sizeOf(collection);
        if (mayChangeTheStructure()) {
            return;
        }
        Memory.access(thread, collection, STRUCTURE, site, false);
        if (view != null && name.equals("next") && collection instanceof List) {
            Memory.access(thread, collection, view.nextIndex++, site, false);
        } else if (view == null && READING_EVERY_ITEM.contains(name)) {
            readAll(thread, collection, site);
        } else if (READING_AN_ITEM.contains(name) && namesAnItem()) {
            Memory.access(thread, collection, argument, site, false);
        }
    }

    static void readAll(ThreadRecord thread, Object collection, Site site) {
        Memory.access(thread, collection, STRUCTURE, site, false);
        if (collection instanceof List || collection instanceof StringBuilder) {
            Memory.accessRange(thread, collection, 0, sizeOf(collection), site, false);
        }
    }

    @Override
    void end(ThreadRecord thread, Object result) {
        if (collection == null) {
            return;
        }
        // Only after the call can we tell whether the call read the structure or changed it.
        if (mayChangeTheStructure()) {
            boolean hasChanged = alwaysChangesTheStructure() || sizeOf(collection) != sizeBefore;
            Memory.access(thread, collection, STRUCTURE, site, hasChanged);
        }
        if (result == THROWN || sizeOf(collection) != sizeBefore) {
            return;
        }
        if (WRITING_AN_ITEM.contains(name) && namesAnItem() && !changedNothing(result)) {
            Memory.access(thread, collection, argument, site, true);
        } else if (GIVING_A_VIEW.contains(name)) {
            if (thread.views.size() > MOST_VIEWS) {
                thread.views.clear();
            }
            thread.views.put(result, new View(collection));
        }
    }

    private boolean mayChangeTheStructure() {
        return alwaysChangesTheStructure() || site.isNamed(RESIZING);
    }

    /** Neighbouring bits share a word, so a {@code BitSet} has no separate items. */
    private boolean alwaysChangesTheStructure() {
        return collection instanceof BitSet ? CHANGING_BITS.contains(name) : REARRANGING.contains(name);
    }

    /** Returns {@code true} if {@code replace} or {@code compute} found nothing to change. */
    private boolean changedNothing(Object result) {
        boolean mayMiss = collection instanceof Map && !name.equals("put");
        return mayMiss && (result == null || (name.equals("replace") && Boolean.FALSE.equals(result)));
    }

    /**
     * Returns {@code true} if {@code argument} is an index or a simple key. A key of the program's
     * own class is left out, since comparing such keys would run the program's code.
     */
    private boolean namesAnItem() {
        boolean isSimple = argument instanceof Integer || argument instanceof Long
                || argument instanceof String || argument instanceof Character || argument instanceof Enum;
        return isSimple && object == collection && !(collection instanceof BitSet);
    }

    private static int sizeOf(Object collection) {
        if (collection instanceof Collection<?> items) {
            return items.size();
        } else if (collection instanceof Map<?, ?> map) {
            return map.size();
        }
        return collection instanceof StringBuilder text ? text.length() : 0;
    }

    @Override
    String reason() {
        return "";
    }
}
