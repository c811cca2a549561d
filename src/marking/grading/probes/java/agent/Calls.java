package watcher;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Dictionary;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.Timer;
import java.util.Vector;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Exchanger;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.stream.BaseStream;

/** Tells which calls synchronise, and how. */
final class Calls {
    private static final Set<String> STATIC_NAMES = Set.of(
            "invokeAll", "helpQuiesce", "runAsync", "supplyAsync", "parallelSetAll", "parallelPrefix", "parallelSort");
    private static final Set<String> METHODS_OF_OBJECT =
            Set.of("notify", "notifyAll", "getClass", "hashCode", "equals");

    private enum Kind {
        PLAIN,
        THREAD,
        BARRIER,
        STREAM,
        POOL,
        /** A lock, a latch, a semaphore or an atomic. */
        SIMPLE,
        COLLECTION,
        UNKNOWN
    }

    /** {@code methods} are those that the JDK wrote. What a student's subclass adds is watched as it runs. */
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
            for (Method method : kind == Kind.PLAIN ? new Method[0] : inJdk.getMethods()) {
                methods.add(method.getName());
            }
            methods.removeAll(METHODS_OF_OBJECT);
            return new JdkClass(kind, methods);
        }
    };

    private Calls() {}

    static boolean isWatchedIfStatic(String name) {
        return STATIC_NAMES.contains(name);
    }

    /** Null if the call does not synchronise. {@code object} is null for a static method. */
    static Call of(Object object, String name) {
        if (object == null) {
            return isWatchedIfStatic(name) ? new PoolCall(null, name) : null;
        }
        if (name.equals("wait")) {
            return new Monitors.Wait(object);
        }
        JdkClass type = CLASSES.get(object.getClass());
        if (!type.methods().contains(name)) {
            return null;
        }
        return switch (type.kind()) {
            case THREAD -> new ThreadCall((Thread) object, name);
            case BARRIER -> new BarrierCall(object, name);
            case STREAM -> ((BaseStream<?, ?>) object).isParallel() ? new PoolCall(object, name) : null;
            case POOL -> new PoolCall(object, name);
            case SIMPLE -> new SimpleCall(object, name, false);
            case COLLECTION -> new SimpleCall(object, name, true);
            case UNKNOWN -> {
                Report.doubt("it uses " + object.getClass().getName());
                yield null;
            }
            case PLAIN -> null;
        };
    }

    private static Kind kindOf(Class<?> type) {
        String name = type.getName();
        boolean isConcurrent = name.startsWith("java.util.concurrent.");
        if (isA(type, Thread.class)) {
            return Kind.THREAD;
        } else if (isA(type, CyclicBarrier.class, Phaser.class)) {
            return Kind.BARRIER;
        } else if (isA(type, BaseStream.class)) {
            return Kind.STREAM;
        } else if (isA(type, Executor.class, Future.class, CompletionService.class, Timer.class)) {
            return Kind.POOL;
        } else if (isA(type, Vector.class, Dictionary.class, StringBuffer.class) || name.contains("$Synchronized")) {
            return Kind.COLLECTION;
        } else if (!isConcurrent
                || isA(type, TimeUnit.class, Random.class, Throwable.class, ThreadFactory.class, Callable.class)) {
            return Kind.PLAIN;
        } else if (name.contains(".locks.") || name.contains(".atomic.")
                || isA(type, Semaphore.class, CountDownLatch.class, Exchanger.class)) {
            return Kind.SIMPLE;
        }
        // A collection's iterators and entries are classes inside it.
        return isA(type.getNestHost(), Collection.class, Map.class) ? Kind.COLLECTION : Kind.UNKNOWN;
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
