package watcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** What we tell threadlife. Its file {@code observation.rs} describes the lines. */
final class Report {
    private static final int MOST_RACES = 50;

    private static final StringBuilder LINES = new StringBuilder();
    private static final Set<String> RACING_LINES = new HashSet<>();

    static volatile boolean hasSeenTheProgram;
    private static volatile String doubt;

    private Report() {}

    /** It needs no lock, since it is also called while a class is loading. */
    static void doubt(String why) {
        if (doubt == null) {
            doubt = why;
        }
    }

    static boolean isNewRace(Memory.Access one, Memory.Access other) {
        return RACING_LINES.size() < MOST_RACES && RACING_LINES.add(placeOf(one) + placeOf(other));
    }

    static void race(String variable, Memory.Access earlier, Memory.Access later) {
        line("race", variable, nameOf(earlier.thread()), verb(earlier), earlier.site().file, earlier.site().line,
                nameOf(later.thread()), verb(later), later.site().file, later.site().line);
    }

    private static String placeOf(Memory.Access access) {
        return access.site().file + ":" + access.site().line + " ";
    }

    private static String verb(Memory.Access access) {
        return access.isWrite() ? "write" : "read";
    }

    /** A virtual thread has no name. */
    static String nameOf(WatchedThread watched) {
        String name = watched.thread.getName();
        return name.isEmpty() ? "thread-" + watched.number : name;
    }

    static void line(String kind, Object... fields) {
        LINES.append(kind);
        for (Object field : fields) {
            LINES.append('\t').append(String.valueOf(field).replaceAll("\\s", " "));
        }
        LINES.append('\n');
    }

    /** Unless we have seen enough, a count of one thread says nothing. */
    static void save(boolean hasSeenEnough) {
        if (!hasSeenTheProgram) {
            return;
        }
        synchronized (Hooks.LOCK) {
            line("watched");
            if (hasSeenEnough || Threads.mostUnjoined > 1) {
                line("threads", Threads.mostUnjoined, Threads.hasFirstWorked);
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
