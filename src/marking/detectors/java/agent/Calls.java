package watcher;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Dictionary;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.Vector;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Exchanger;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/** Decides which calls we watch, and which subclass of {@link Call} handles each call. */
final class Calls {
    /**
     * A program can tell from these methods that its threads have ended, though the javadoc promises
     * no happens-before order.
     */
    private static final Set<String> COUNTING_THREADS = Set.of("activeCount", "enumerate", "getAllStackTraces");
    private static final Set<String> ON_ANY_OBJECT = Set.of("notify", "notifyAll", "getClass");
    private static final Set<String> COMPARING = Set.of("hashCode", "equals");
    /** These wrappers are as safe as the collection inside them, which we cannot see. */
    private static final Set<String> WRAPPERS =
            Set.of("java.util.Collections$SetFromMap", "java.util.Collections$AsLIFOQueue");

    private enum Kind {
        UNWATCHED,
        THREAD,
        THREAD_GROUP,
        BARRIER,
        POOL,
        LOCK,
        /** A latch, a semaphore or an atomic. */
        SIMPLE,
        SAFE_COLLECTION,
        /** A collection with no lock, or a class that may be a view of such a collection. */
        PLAIN_COLLECTION,
        UNKNOWN
    }

    /**
     * {@code methods} has only the JDK's methods. The methods of a student's subclass have their own
     * hooks inside.
     */
    private record JdkClass(Kind kind, Set<String> methods) {}

    private static final ClassValue<JdkClass> CLASSES = new ClassValue<>() {
        @Override
        protected JdkClass computeValue(Class<?> type) {
            Class<?> inJdk = type;
            while (!Agent.isOfJdk(inJdk.getName())) {
                inJdk = inJdk.getSuperclass();
            }
            Kind kind = kindOf(inJdk);
            Set<String> methods = new HashSet<>();
            for (Method method : kind == Kind.UNWATCHED ? new Method[0] : inJdk.getMethods()) {
                methods.add(method.getName());
            }
            methods.removeAll(ON_ANY_OBJECT);
            if (kind != Kind.SAFE_COLLECTION) {
                methods.removeAll(COMPARING);
            }
            return new JdkClass(kind, methods);
        }
    };

    private Calls() {}

    static boolean isWatchedIfStatic(String name) {
        return name.equals("helpQuiesce") || COUNTING_THREADS.contains(name);
    }

    static boolean isSafeCollection(Object object) {
        return CLASSES.get(object.getClass()).kind() == Kind.SAFE_COLLECTION;
    }

    static boolean isWrapper(Class<?> type) {
        return WRAPPERS.contains(type.getName());
    }

    /** Returns null if the call is not watched. {@code object} is null for a static method. */
    static Call of(Object object, Object argument, Site site) {
        if (object == null) {
            return ofStatic(site);
        }
        if (site.name.equals("wait")) {
            return new Monitors.Wait(object, site);
        }
        JdkClass type = CLASSES.get(object.getClass());
        if (!type.methods().contains(site.name)) {
            return null;
        }
        return switch (type.kind()) {
            case THREAD -> new ThreadCall((Thread) object, site);
            case BARRIER -> new BarrierCall(object, site);
            case POOL -> new PoolCall(object, site);
            case LOCK -> new LockCall(object, site);
            case SIMPLE -> new SimpleCall(object, site);
            case SAFE_COLLECTION -> new SafeCollectionCall(object, site);
            case PLAIN_COLLECTION -> new PlainCollectionCall(object, argument, site);
            case THREAD_GROUP ->
                COUNTING_THREADS.contains(site.name) ? doubt("it polls ThreadGroup." + site.name) : null;
            case UNKNOWN -> doubt("it uses " + object.getClass().getName());
            case UNWATCHED -> null;
        };
    }

    private static Call ofStatic(Site site) {
        if (COUNTING_THREADS.contains(site.name) && site.isInheritedFrom(Thread.class)) {
            return doubt("it polls Thread." + site.name);
        }
        if (site.name.equals("helpQuiesce")) {
            ForkJoinPool pool = ForkJoinTask.inForkJoinPool() ? ForkJoinTask.getPool() : ForkJoinPool.commonPool();
            return new PoolCall(pool, site);
        }
        return null;
    }

    /** Reports a call that we cannot follow. Always returns null, which means "not watched". */
    private static Call doubt(String why) {
        Report.doubt(why);
        return null;
    }

    private static Kind kindOf(Class<?> type) {
        String name = type.getName();
        if (isA(type, Thread.class)) {
            return Kind.THREAD;
        } else if (isA(type, ThreadGroup.class)) {
            return Kind.THREAD_GROUP;
        } else if (isA(type, Executor.class, Future.class, CompletionService.class)) {
            return Kind.POOL;
        } else if (isA(type, Vector.class, Dictionary.class, StringBuffer.class)
                || name.contains("$Synchronized")
                || isWrapper(type)) {
            return Kind.SAFE_COLLECTION;
        } else if (name.startsWith("java.util.concurrent.")) {
            return kindOfConcurrent(type);
        }
        boolean mayBeAView = isA(type, Iterator.class, Collection.class)
                && PlainCollectionCall.CLASSES.contains(type.getNestHost());
        return mayBeAView || PlainCollectionCall.CLASSES.contains(type) ? Kind.PLAIN_COLLECTION : Kind.UNWATCHED;
    }

    private static Kind kindOfConcurrent(Class<?> type) {
        String name = type.getName();
        if (isA(type, CyclicBarrier.class, Phaser.class)) {
            return Kind.BARRIER;
        } else if (isA(type, Lock.class, ReadWriteLock.class, StampedLock.class, Condition.class)) {
            return Kind.LOCK;
        } else if (isA(type, Enum.class, Random.class, Throwable.class, ThreadFactory.class, Callable.class)
                || isA(type, Runnable.class, RejectedExecutionHandler.class)) {
            return Kind.UNWATCHED;
        } else if (name.contains(".locks.") || name.contains(".atomic.")
                || isA(type, Semaphore.class, CountDownLatch.class, Exchanger.class)) {
            return Kind.SIMPLE;
        }
        // A collection's iterators and entries are nested classes of the collection's class.
        return isA(type.getNestHost(), Collection.class, Map.class) ? Kind.SAFE_COLLECTION : Kind.UNKNOWN;
    }

    private static boolean isA(Class<?> type, Class<?>... others) {
        for (Class<?> other : others) {
            if (other.isAssignableFrom(type)) {
                return true;
            }
        }
        return false;
    }
}
