package watcher;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds data races in a Java program while it runs.
 *
 * <p>As each class is loaded, an {@link Instrumenter} puts calls to {@link Hooks} around the class's
 * reads, writes and synchronisation. The hooks keep a vector {@link Clock} for each thread. Two
 * accesses to a variable race if one is a write, and neither happens-before the other. Where we
 * cannot follow how two threads synchronise, we count them as ordered, or say that we are not sure.
 */
public final class Agent implements ClassFileTransformer {
    private Agent() {}

    /** The JVM calls this before {@code main}. */
    public static void premain(String options, Instrumentation jvm)
            throws ClassNotFoundException, UnmodifiableClassException {
        Rewriter.prepare(jvm);
        Threads.current();
        Ending.watchForIt();
        // This class gets the hook that writes the report. The JVM runs the class only if it was
        // initialised.
        Class.forName("java.lang.ApplicationShutdownHooks");
        List<Class<?>> hooked = new ArrayList<>();
        for (Class<?> loaded : jvm.getAllLoadedClasses()) {
            if (JdkInstrumenter.hasHooksFor(loaded.getName().replace('.', '/')) && jvm.isModifiableClass(loaded)) {
                hooked.add(loaded);
            }
        }
        // The loop above has loaded `JdkInstrumenter`. That must come first, since `transform` needs it.
        jvm.addTransformer(new Agent(), true);
        jvm.retransformClasses(hooked.toArray(new Class<?>[0]));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        boolean isStudents = loader != null && name != null && !isOfJdk(name.replace('/', '.'));
        if (!isStudents && (name == null || !JdkInstrumenter.hasHooksFor(name))) {
            return null;
        }
        Report.hasSeenTheProgram |= isStudents;
        try {
            return Rewriter.rewrite(bytes, loader);
        } catch (RuntimeException | LinkageError problem) {
            Report.blind("the class " + name + " could not be watched");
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
