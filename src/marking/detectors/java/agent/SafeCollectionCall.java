package watcher;

import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * A call on a concurrent or a synchronized collection. The collection has one clock, which is also
 * the clock of its monitor.
 *
 * <p>A collection is "exposed" once it can be read without a hook, as in
 * {@code new ArrayList<>(queue)} or through a stream. From then on, we assume that any thread may
 * have acquired the collection's clock.
 */
final class SafeCollectionCall extends Call {
    private static final Set<String> ONLY_READ =
            Set.of("get", "getOrDefault", "size", "isEmpty", "contains", "containsKey", "peek");
    private static final Set<String> WAITS = Set.of("take", "takeFirst", "takeLast", "put", "transfer", "poll");
    private static final Pattern GIVING_A_VIEW =
            Pattern.compile(".*(Set|Map|List|[iI]terator|[sS]tream)|values|keys|elements|reversed");
    private static final Pattern IN_PARALLEL = Pattern.compile("(forEach|reduce|search).*");

    private static final Set<Object> EXPOSED = Collections.newSetFromMap(new IdentityHashMap<>());

    SafeCollectionCall(Object object, Site site) {
        super(object, site);
    }

    static void expose(Object collection) {
        EXPOSED.add(collection);
        ThreadRecord.MAYBE_KNOWN_TO_ALL.merge(Monitors.clockOf(collection));
    }

    @Override
    void begin(ThreadRecord thread) {
        if (object instanceof ConcurrentHashMap && site.isNamed(IN_PARALLEL)) {
            expose(object);
        }
        // A board may be kept in a map, so a call on a map counts as work.
        if (object instanceof Map) {
            thread.job.noteAccess(thread);
        }
        if (!ONLY_READ.contains(name)) {
            release(thread);
        }
    }

    private void release(ThreadRecord thread) {
        if (EXPOSED.contains(object) || isPartOfAnother()) {
            ThreadRecord.MAYBE_KNOWN_TO_ALL.merge(thread.clock);
        }
        thread.release(Monitors.clockOf(object));
    }

    /** Returns {@code true} for an iterator, an entry, or a wrapper such as {@code newSetFromMap} gives. */
    private boolean isPartOfAnother() {
        boolean isWhole = object instanceof Collection || object instanceof Map || object instanceof StringBuffer;
        return !isWhole || Calls.isWrapper(object.getClass());
    }

    @Override
    void acquire(ThreadRecord thread) {
        thread.acquire(Monitors.clockOf(object));
    }

    /** The lambda of {@code compute} runs under the collection's lock, so the call publishes the lambda's writes. */
    @Override
    void endCallback(ThreadRecord thread) {
        boolean holdsNoLock = name.startsWith("forEach") && !Thread.holdsLock(object) && !EXPOSED.contains(object);
        if (!holdsNoLock) {
            thread.acquireFromOpenCalls();
            release(thread);
        }
    }

    @Override
    void end(ThreadRecord thread, Object result) {
        acquire(thread);
        if (result != null && result != THROWN && site.isNamed(GIVING_A_VIEW)) {
            expose(object);
            if (result instanceof Collection || result instanceof Map) {
                expose(result);
            }
        }
    }

    @Override
    boolean waitsForASignal() {
        return object instanceof BlockingQueue && WAITS.contains(name);
    }

    @Override
    String reason() {
        if (object instanceof BlockingQueue<?> queue) {
            return queue.isEmpty() ? "for an item in a queue" : "for room in a queue";
        }
        return super.reason();
    }
}
