package watcher;

import java.util.Set;

/**
 * Puts {@link JdkHooks} into the JDK's threads, pools and futures. Only inside those classes can we
 * see which thread runs each task, and which futures wait for other futures.
 */
final class JdkInstrumenter extends Instrumenter {
    private static final String FUTURE_STAGES = "java/util/concurrent/CompletableFuture$";
    private static final Set<String> CLASSES = Set.of(
            "java/awt/EventDispatchThread",
            "java/lang/ApplicationShutdownHooks",
            "java/lang/Thread",
            "java/lang/VirtualThread",
            "java/util/Timer",
            "java/util/TimerThread",
            "java/util/concurrent/CompletableFuture",
            "java/util/concurrent/CountedCompleter",
            "java/util/concurrent/DelayScheduler",
            "java/util/concurrent/Executors$DelegatedExecutorService",
            "java/util/concurrent/ForkJoinPool",
            "java/util/concurrent/ForkJoinPool$WorkQueue",
            "java/util/concurrent/ForkJoinTask",
            "java/util/concurrent/FutureTask",
            "java/util/concurrent/ScheduledThreadPoolExecutor",
            "java/util/concurrent/ThreadPerTaskExecutor",
            "java/util/concurrent/ThreadPoolExecutor",
            "java/util/stream/ForEachOps$ForEachOrderedTask");
    /** The volatile fields that tell a reader that a task is done. */
    private static final Set<String> STATES =
            Set.of("FutureTask.state", "ForkJoinTask.status", "CountedCompleter.pending", "CompletableFuture.result");

    private static final int THIS = 0;
    private static final int FIRST_ARGUMENT = 1;
    private static final int SECOND_ARGUMENT = 2;
    private static final int FIRST_STATIC_ARGUMENT = 0;

    /** The method's name with its class, such as {@code Thread.start}. */
    private final String fullName;

    JdkInstrumenter(Method method, Code code) {
        super(method, code);
        fullName = fullName(method.owner(), method.name());
    }

    static boolean hasHooksFor(String className) {
        return CLASSES.contains(className) || className.startsWith(FUTURE_STAGES);
    }

    private static String fullName(String owner, String member) {
        return owner.substring(owner.lastIndexOf('/') + 1) + "." + member;
    }

    @Override
    void entry() {
        switch (fullName) {
            case "Thread.start", "VirtualThread.start" -> hook("startsThread", THIS);
            case "ThreadPerTaskExecutor.taskComplete" -> hook("hiresWorker", THIS, FIRST_ARGUMENT);
            case "ThreadPoolExecutor.runWorker" -> hook("joinsPool", THIS);
            case "ThreadPoolExecutor.execute",
                    "ScheduledThreadPoolExecutor.delayedExecute",
                    "ScheduledThreadPoolExecutor.reExecutePeriodic",
                    "ForkJoinPool.externalPush",
                    "Timer.sched" -> hook("submitsTask", THIS, FIRST_ARGUMENT);
            case "ForkJoinPool$WorkQueue.push" -> hook("submitsTask", SECOND_ARGUMENT, FIRST_ARGUMENT);
            case "ForkJoinTask.doExec" -> hook("beginsTask", THIS);
            case "Thread.dispatchUncaughtException",
                    "EventDispatchThread.processException" -> hook("throwsOutOfThread", FIRST_ARGUMENT);
            case "FutureTask.setException" -> hook("failsTask", THIS, FIRST_ARGUMENT);
            case "FutureTask.report", "FutureTask.exceptionNow", "FutureTask.state" -> hook("asksForResult", THIS);
            case "FutureTask.set",
                    "ForkJoinTask.setDone",
                    "ForkJoinTask.trySetThrown",
                    "CountedCompleter.setPendingCount",
                    "CountedCompleter.addToPendingCount",
                    "CountedCompleter.compareAndSetPendingCount",
                    "CountedCompleter.weakCompareAndSetPendingCount",
                    "CompletableFuture.internalComplete",
                    "CompletableFuture.completeNull",
                    "CompletableFuture.completeValue",
                    "CompletableFuture.completeThrowable",
                    "CompletableFuture.completeRelay" -> hook("releases", THIS);
            case "DelayScheduler.pend" -> hook("releases", FIRST_ARGUMENT);
            case "ApplicationShutdownHooks.add" -> hook("releases", FIRST_STATIC_ARGUMENT);
            // A signaller only wakes a thread that is in `join`, and never runs the program's code.
            case "CompletableFuture$Signaller.tryFire" -> {}
            default -> {
                // The call that adds a stage such as `thenRun` happens-before the stage, on any thread.
                if (method.name().equals("tryFire")) {
                    hook("acquires", THIS);
                }
            }
        }
    }

    @Override
    void exit(Runnable original) {
        switch (fullName) {
            case "ForkJoinTask.doExec" -> hook("endsTask");
            case "ForkJoinTask.awaitDone" -> hook("acquires", THIS);
            case "CompletableFuture$Completion.<init>" -> hook("releases", THIS);
            case "Executors$DelegatedExecutorService.<init>" -> hook("wrapsPool", THIS, FIRST_ARGUMENT);
            case "ApplicationShutdownHooks.runHooks" -> hook("endsProgram");
            default -> {}
        }
        original.run();
    }

    @Override
    void field(boolean isStatic, boolean isWrite, String owner, String name, String type, Runnable original) {
        String field = fullName(owner, name);
        if (!isWrite && STATES.contains(field)) {
            save("L");
            restore("L");
            original.run();
            hook("acquires", slot(0));
        } else if (field.equals("CompletableFuture.result") && !method.name().equals("<init>")) {
            save("LL");
            hook("releases", slot(0));
            restore("LL");
            original.run();
        } else {
            original.run();
        }
    }

    @Override
    void call(boolean isStatic, String owner, String name, String descriptor, Runnable original) {
        switch (fullName + " calls " + name) {
            case "ThreadPoolExecutor.runWorker calls run", "TimerThread.mainLoop calls run" -> {
                save("L");
                hook("beginsTask", slot(0));
                restore("L");
                original.run();
                hook("endsTask");
            }
            // `forEachOrdered` promises that each element's action happens-before the next element's
            // action.
            case "ForEachOps$ForEachOrderedTask.onCompletion calls forEach",
                    "ForEachOps$ForEachOrderedTask.onCompletion calls wrapAndCopyInto" -> {
                code.pushClass(method.owner());
                save("L");
                hook("acquires", slot(0));
                original.run();
                hook("releases", slot(0));
            }
            default -> original.run();
        }
    }

    /** Calls a hook with the objects that are in these local variables. */
    private void hook(String name, int... slots) {
        for (int slot : slots) {
            code.load('L', slot);
        }
        code.callStatic("watcher/JdkHooks", name, "(" + OBJECT.repeat(slots.length) + ")V");
    }
}
