package watcher;

import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Modifier;

/**
 * Decides which hooks go around each instruction of one method. {@code original} writes the
 * instruction itself. Its operands are saved in spare local variables, so that a hook can have them too.
 */
final class Instrumenter {
    private static final String OBJECT = "Ljava/lang/Object;";

    /** What is known of the method before its code is read. */
    record Method(ClassLoader loader, String owner, String file, String name, int flags, int locals) {}

    private final Method method;
    private final Code code;
    private int line;

    Instrumenter(Method method, Code code) {
        this.method = method;
        this.code = code;
    }

    /** A class of the JDK gets only the hooks of {@link #entry}. */
    boolean watchesInstructions() {
        return method.loader() != null;
    }

    void line(int number) {
        line = number;
    }

    void entry() {
        if (watchesInstructions()) {
            code.callHook(method.name().equals("<clinit>") ? "beginsClassSetup" : "entersMethod", "()V");
            onOwnMonitor("entersMonitor");
        } else if (!Modifier.isStatic(method.flags()) && method.name().equals("start")) {
            code.load('L', 0);
            code.callHook("startsThread", "(" + OBJECT + ")V");
        } else if (method.name().equals("set") || method.name().equals("setException")) {
            code.load('L', 0);
            code.callHook("completesFuture", "(" + OBJECT + ")V");
        }
    }

    void exit(Runnable original) {
        onOwnMonitor("leavesMonitor");
        if (method.name().equals("<clinit>")) {
            code.callHook("endsClassSetup", "()V");
        }
        original.run();
    }

    private void onOwnMonitor(String hook) {
        if (!Modifier.isSynchronized(method.flags())) {
            return;
        }
        if (Modifier.isStatic(method.flags())) {
            code.pushClass(method.owner());
        } else {
            code.load('L', 0);
        }
        code.callHook(hook, "(" + OBJECT + ")V");
    }

    void monitor(boolean isEntry, Runnable original) {
        save("L");
        if (isEntry) {
            restore("L");
            original.run();
        }
        restore("L");
        code.callHook(isEntry ? "entersMonitor" : "leavesMonitor", "(" + OBJECT + ")V");
        if (!isEntry) {
            restore("L");
            original.run();
        }
    }

    /** For a volatile field, the hook must come before a write and after a read. */
    void field(boolean isStatic, boolean isWrite, String owner, String name, String type, Runnable original) {
        // Before `super()`, the object cannot be passed to a hook.
        if (isWrite && !isStatic && method.name().equals("<init>") && owner.equals(method.owner())) {
            original.run();
            return;
        }
        String operands = (isStatic ? "" : "L") + (isWrite ? kindOf(type) : "");
        save(operands);
        if (!isWrite) {
            restore(operands);
            original.run();
        }
        if (isStatic) {
            code.pushNull();
        } else {
            restore("L");
        }
        hook(isWrite ? "writesField" : "readsField", OBJECT, owner, name);
        if (isWrite) {
            restore(operands);
            original.run();
        } else if (type.startsWith("[")) {
            save("L");
            restore("L");
            hook("namesArray", OBJECT, owner, name);
            restore("L");
        }
    }

    /** {@code stored} is the kind of the value, or empty for a read. */
    void element(String stored, Runnable original) {
        save("LI" + stored);
        restore("LI" + stored);
        original.run();
        restore("LI");
        hook(stored.isEmpty() ? "readsElement" : "writesElement", OBJECT + "I", "", "");
    }

    void call(boolean isStatic, String owner, String name, String descriptor, Runnable original) {
        BlindSpots.checkCall(owner, name);
        MethodTypeDesc type = MethodTypeDesc.ofDescriptor(descriptor);
        StringBuilder arguments = new StringBuilder();
        for (ClassDesc parameter : type.parameterList()) {
            arguments.append(kindOf(parameter.descriptorString()));
        }
        boolean takesAnArray = type.parameterCount() > 0 && type.parameterType(0).isArray();

        if (owner.equals("java/lang/System") && name.equals("arraycopy")) {
            hookAfter("LILII", "LILII", "copiesArray", OBJECT + "I" + OBJECT + "II", original);
        } else if (owner.equals("java/util/Arrays") && name.equals("fill") && arguments.length() == 2) {
            hookAfter(arguments.toString(), "L", "writesArray", OBJECT, original);
        } else if (owner.startsWith("[") && name.equals("clone")) {
            hookAfter("L", "L", "readsArray", OBJECT, original);
        } else if (takesAnArray && arguments.length() == 1 && readsAllOfItsArray(owner, name)) {
            hookAfter("L", "L", "readsArray", OBJECT, original);
        } else if (owner.matches("java/util/(Array)?List") && name.matches("get|set")) {
            String hook = name.equals("get") ? "readsItem" : "writesItem";
            Runnable watched = () -> hookAfter("L" + arguments, "LI", hook, OBJECT + "I", original);
            hookAround(false, arguments.toString(), true, name, watched);
        } else if (isStatic ? Calls.isWatchedIfStatic(name) : !name.equals("<init>")) {
            boolean givesAnObject = !type.returnType().isPrimitive();
            hookAround(isStatic, arguments.toString(), givesAnObject, name, original);
        } else {
            original.run();
        }
    }

    private static boolean readsAllOfItsArray(String owner, String name) {
        return owner.startsWith("java/lang/String")
                || owner.equals("java/io/PrintStream")
                || (owner.equals("java/util/Arrays") && name.equals("toString"));
    }

    /** {@code given} are the first few of the {@code operands}. */
    private void hookAfter(String operands, String given, String hook, String parameters, Runnable original) {
        save(operands);
        restore(operands);
        original.run();
        restore(given);
        hook(hook, parameters, "", "");
    }

    private void hookAround(boolean isStatic, String arguments, boolean givesAnObject, String name, Runnable original) {
        String operands = isStatic ? arguments : "L" + arguments;
        int callSlot = slot(operands.length());
        int resultSlot = slot(operands.length() + 1);
        save(operands);
        if (isStatic) {
            code.pushNull();
        } else {
            restore("L");
        }
        code.pushInt(Site.add(method, line, "", name));
        code.callHook("beginsCall", "(" + OBJECT + "I)" + OBJECT);
        code.store('L', callSlot);

        restore(operands);
        original.run();

        if (givesAnObject) {
            code.store('L', resultSlot);
            code.load('L', resultSlot);
            code.load('L', resultSlot);
        } else {
            code.pushNull();
        }
        code.load('L', callSlot);
        code.callHook("endsCall", "(" + OBJECT + OBJECT + ")V");
    }

    /** Its last argument is the number of a new {@link Site}. */
    private void hook(String hook, String parameters, String owner, String name) {
        code.pushInt(Site.add(method, line, owner, name));
        code.callHook(hook, "(" + parameters + "I)V");
    }

    private void save(String kinds) {
        for (int place = kinds.length() - 1; place >= 0; place--) {
            code.store(kinds.charAt(place), slot(place));
        }
    }

    private void restore(String kinds) {
        for (int place = 0; place < kinds.length(); place++) {
            code.load(kinds.charAt(place), slot(place));
        }
    }

    /** A long or a double takes two. */
    private int slot(int place) {
        return method.locals() + 2 * place;
    }

    private static String kindOf(String descriptor) {
        return switch (descriptor.charAt(0)) {
            case 'L', '[' -> "L";
            case 'J', 'F', 'D' -> descriptor;
            default -> "I";
        };
    }
}
