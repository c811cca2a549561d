package watcher;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Set;

/**
 * Finds data races in a Java program while it runs.
 *
 * <p>As each class is loaded, the {@link Instrumenter} puts calls to {@link Hooks} around its reads,
 * writes and synchronisation. The hooks keep a vector {@link Clock} for each thread. Two accesses
 * race if neither thread's clock knew of the other's access. Where we cannot follow what orders two
 * threads, we count them as ordered, or say that we are not sure.
 */
public final class Agent implements ClassFileTransformer {
    /** The only classes of the JDK that get a hook. */
    static final Set<String> HOOKED_IN_JDK =
            Set.of("java/lang/Thread", "java/lang/VirtualThread", "java/util/concurrent/FutureTask");

    private Agent() {}

    /** The JVM calls this before {@code main}. */
    public static void premain(String options, Instrumentation jvm) throws UnmodifiableClassException {
        Rewriter.prepare(jvm);
        Threads.current();
        Ending.watchForIt();
        jvm.addTransformer(new Agent(), true);
        for (Class<?> loaded : jvm.getAllLoadedClasses()) {
            if (HOOKED_IN_JDK.contains(loaded.getName().replace('.', '/'))) {
                jvm.retransformClasses(loaded);
            }
        }
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        boolean isStudents = loader != null && name != null && !isOfJdk(name.replace('/', '.'));
        if (!isStudents && (name == null || !HOOKED_IN_JDK.contains(name))) {
            return null;
        }
        Report.hasSeenTheProgram |= isStudents;
        try {
            return Rewriter.rewrite(bytes, loader);
        } catch (RuntimeException | LinkageError problem) {
            Report.doubt("the class " + name + " could not be watched");
            return null;
        }
    }

    static boolean isOfJdk(String className) {
        return className.startsWith("java.")
                || className.startsWith("javax.")
                || className.startsWith("jdk.")
                || className.startsWith("sun.")
                || className.startsWith("com.sun.");
    }

    static boolean isStudents(String className) {
        return !isOfJdk(className) && !className.startsWith("watcher.");
    }
}
