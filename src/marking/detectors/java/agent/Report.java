package watcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Collects and writes the report for threadlife. The file {@code report_file.rs} describes the lines. */
final class Report {
    private static final int MOST_RACES = 50;

    private static final StringBuilder LINES = new StringBuilder();
    private static final Set<String> RACING_LINES = new HashSet<>();
    private static final Map<Object, Integer> LOCK_NUMBERS = new IdentityHashMap<>();

    static volatile boolean hasSeenTheProgram;
    private static volatile String doubt;
    private static volatile String blindness;

    private Report() {}

    /** Notes that the program may synchronise unseen. This takes no lock, since a class may be loading. */
    static void doubt(String why) {
        if (doubt == null) {
            doubt = why;
        }
    }

    /** Notes that some of the program's accesses go unseen. This takes no lock either. */
    static void blind(String why) {
        if (blindness == null) {
            blindness = why;
        }
        // The unseen code may contain the join or the volatile field that would rule out a race that we
        // report.
        doubt(why);
    }

    static boolean isBlind() {
        return blindness != null;
    }

    static boolean isNewRace(Memory.Access one, Memory.Access other) {
        return RACING_LINES.size() < MOST_RACES && !RACING_LINES.contains(placeOf(one) + placeOf(other));
    }

    static void race(String variable, Memory.Access one, Memory.Access other) {
        RACING_LINES.add(placeOf(one) + placeOf(other));
        line("race", variable,
                nameOf(one.thread()), verb(one), one.site().file, one.site().line, locksOf(one),
                nameOf(other.thread()), verb(other), other.site().file, other.site().line, locksOf(other));
    }

    private static String locksOf(Memory.Access access) {
        Set<String> numbers = new LinkedHashSet<>();
        for (Object lock : access.locks()) {
            LOCK_NUMBERS.putIfAbsent(lock, LOCK_NUMBERS.size() + 1);
            numbers.add(LOCK_NUMBERS.get(lock).toString());
        }
        return String.join(",", numbers);
    }

    private static String placeOf(Memory.Access access) {
        return access.site().file + ":" + access.site().line + " ";
    }

    private static String verb(Memory.Access access) {
        return access.isWrite() ? "write" : "read";
    }

    /**
     * Returns a thread's name for the report. Only the first thread is called {@code main}. A thread
     * with no name, such as a virtual thread, gets a number.
     */
    static String nameOf(ThreadRecord watched) {
        if (watched.isMain()) {
            return "main";
        }
        String name = watched.thread.getName();
        return name.isEmpty() || name.equals("main") ? "thread-" + watched.number : name;
    }

    static void line(String kind, Object... fields) {
        LINES.append(kind);
        for (Object field : fields) {
            LINES.append('\t').append(String.valueOf(field).replaceAll("\\s", " "));
        }
        LINES.append('\n');
    }

    /** {@code mayStartMore} is {@code true} if the run was stopped early, and its code can start threads. */
    static void save(boolean mayStartMore) {
        if (!hasSeenTheProgram) {
            return;
        }
        synchronized (Hooks.LOCK) {
            line("watched");
            Jobs.report(mayStartMore);
            if (Threads.hasMainWaited) {
                line("main-waits");
            }
            if (blindness != null) {
                line("blind", blindness);
            }
            if (doubt != null) {
                line("doubt", doubt);
            }
            try {
                Path folder = Path.of(System.getenv("THREADLIFE_REPORTS"));
                Files.writeString(folder.resolve("report." + ProcessHandle.current().pid()), LINES);
            } catch (IOException problem) {
                throw new UncheckedIOException(problem);
            }
        }
    }
}
