package watcher;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Phaser;

/**
 * A call on a {@link CyclicBarrier} or a {@link Phaser}. Each round has its own clock. With a single
 * clock, a thread that woke late would acquire a fast thread's next round, and a missing barrier
 * would go unseen.
 */
final class BarrierCall extends Call {
    private static final class Round {
        final Clock clock = new Clock();
        final Set<ThreadRecord> members = new HashSet<>();
        /** The threads whose call has not returned. One of them may be running the barrier's action. */
        final Set<ThreadRecord> inside = new HashSet<>();
    }

    private static final class Barrier {
        final TreeMap<Integer, Round> rounds = new TreeMap<>();
        int arrivals;
        /**
         * Becomes {@code true} if we may have put a thread in the wrong round. Threads then acquire
         * every round.
         */
        boolean isMixedUp;
    }

    private static final Map<Object, Barrier> ALL = new IdentityHashMap<>();

    private Barrier barrier;
    /** The round that this call arrives at, or null if the call is not an arrival. */
    private Round round;

    private int number;

    BarrierCall(Object object, Site site) {
        super(object, site);
    }

    @Override
    void begin(ThreadRecord thread) {
        barrier = ALL.computeIfAbsent(object instanceof Phaser phaser ? phaser.getRoot() : object, it -> new Barrier());
        barrier.isMixedUp |= name.equals("reset") || name.equals("forceTermination");
        if (object instanceof Phaser phaser && name.startsWith("arrive")) {
            number = phaser.getPhase();
        } else if (object instanceof CyclicBarrier cyclic && name.equals("await")) {
            number = barrier.arrivals++ / cyclic.getParties();
            // With more threads than parties, the threads may reach the barrier in a different order
            // than they reach this hook.
            Round last = barrier.rounds.get(number - 1);
            barrier.isMixedUp |= last != null && !last.inside.isEmpty() && !last.members.contains(thread);
        } else {
            return;
        }
        round = barrier.rounds.computeIfAbsent(number, it -> new Round());
        round.members.add(thread);
        round.inside.add(thread);
        thread.release(round.clock);
    }

    @Override
    void acquire(ThreadRecord thread) {
        boolean hasOwnRound = round != null && !barrier.isMixedUp;
        for (Round earlier : (hasOwnRound ? barrier.rounds.headMap(number, true) : barrier.rounds).values()) {
            thread.acquire(earlier.clock);
            for (ThreadRecord other : earlier.inside) {
                other.release(thread.clock);
            }
        }
    }

    @Override
    void end(ThreadRecord thread, Object result) {
        if (round != null) {
            round.inside.remove(thread);
            thread.release(round.clock);
        }
        // These four methods do not wait, so they acquire nothing.
        if (!Set.of("arrive", "arriveAndDeregister", "register", "bulkRegister").contains(name)) {
            acquire(thread);
        }
    }

    @Override
    boolean waitsForASignal() {
        return name.startsWith("await") || name.equals("arriveAndAwaitAdvance");
    }

    @Override
    String reason() {
        if (object instanceof Phaser phaser) {
            int parties = phaser.getRegisteredParties();
            return "at a phaser for " + parties + " that " + phaser.getArrivedParties() + " have reached";
        }
        CyclicBarrier cyclic = (CyclicBarrier) object;
        return "at a barrier for " + cyclic.getParties() + " that " + countWaiting() + " have reached";
    }

    /**
     * Counts the threads that are in a call on the barrier. Our rounds cannot tell that after a
     * {@code reset}.
     */
    private int countWaiting() {
        int count = 0;
        for (ThreadRecord thread : Threads.ALL) {
            if (thread.thread.isAlive() && thread.calls.stream().anyMatch(call -> call.object == object)) {
                count++;
            }
        }
        return count;
    }
}
