package watcher;

import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.regex.Pattern;

/** Puts {@link Hooks} around the accesses, calls and monitors of the student's code. */
final class ProgramInstrumenter extends Instrumenter {
    private static final Pattern COLLECTION_TYPES =
            Pattern.compile("Ljava/(lang/Iterable|util/.*(Collection|List|Set|Map|Queue|Deque));");

    ProgramInstrumenter(Method method, Code code) {
        super(method, code);
    }

    private boolean isClassSetup() {
        return method.name().equals("<clinit>");
    }

    @Override
    void entry() {
        callHook(isClassSetup() ? "beginsClassSetup" : "entersMethod", "()V");
        onOwnMonitor("entersMonitor");
    }

    @Override
    void exit(Runnable original) {
        onOwnMonitor("leavesMonitor");
        callHook(isClassSetup() ? "endsClassSetup" : "leavesMethod", "()V");
        original.run();
    }

    @Override
    void handler() {
        callHook("catches", "()V");
    }

    /** The student's own lambdas, static methods and constructors have hooks inside them already. */
    @Override
    boolean needsABridge(boolean hasReceiver, String owner, String name) {
        ThreadStarts.noteUse(method.loader(), owner, name);
        return hasReceiver ? !name.startsWith("lambda$") : isOfJdk(owner);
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
        callHook(hook, "(" + OBJECT + ")V");
    }

    @Override
    void monitor(boolean isEntry, Runnable original) {
        save("L");
        if (isEntry) {
            restore("L");
            original.run();
        }
        restore("L");
        callHook(isEntry ? "entersMonitor" : "leavesMonitor", "(" + OBJECT + ")V");
        if (!isEntry) {
            restore("L");
            original.run();
        }
    }

    /** For a volatile field, the hook must come before a write and after a read. */
    @Override
    void field(boolean isStatic, boolean isWrite, String owner, String name, String type, Runnable original) {
        ThreadStarts.noteUse(method.loader(), owner, name);
        // Before `super()`, the object cannot be passed to a hook.
        if (isWrite && !isStatic && method.name().equals("<init>") && owner.equals(method.owner())) {
            original.run();
            return;
        }
        String operands = (isStatic ? "" : "L") + (isWrite ? Code.kindOf(type) : "");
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

    @Override
    void element(String stored, Runnable original) {
        // A static initialiser cannot race. With hooks, a large table could pass the JVM's limit on a
        // method's size.
        if (isClassSetup()) {
            original.run();
            return;
        }
        save("LI" + stored);
        restore("LI" + stored);
        original.run();
        restore("LI");
        hook(stored.isEmpty() ? "readsElement" : "writesElement", OBJECT + "I", "", "");
    }

    @Override
    void call(boolean isStatic, String owner, String name, String descriptor, Runnable original) {
        BlindSpots.checkCall(owner, name);
        ThreadStarts.noteUse(method.loader(), owner, name);
        MethodTypeDesc type = MethodTypeDesc.ofDescriptor(descriptor);
        if (isOfJdk(owner)) {
            hookCollections(name, type);
        }
        Runnable withArrays = () -> hookArrays(owner, name, type, original);
        if (isStatic ? Calls.isWatchedIfStatic(name) : !name.equals("<init>")) {
            hookAround(isStatic, owner, name, type, withArrays);
        } else {
            withArrays.run();
        }
    }

    /** Adds a call of {@code passesCollection} for each collection among the call's arguments. */
    private void hookCollections(String name, MethodTypeDesc type) {
        List<ClassDesc> parameters = type.parameterList();
        for (int place = 0; place < parameters.size(); place++) {
            if (COLLECTION_TYPES.matcher(parameters.get(place).descriptorString()).matches()) {
                save(kindsOf(type));
                code.load('L', slot(place));
                hook("passesCollection", OBJECT, "", name);
                restore(kindsOf(type));
            }
        }
    }

    /** Writes the call, and a hook if the JDK's method reads or writes an array for the program. */
    private void hookArrays(String owner, String name, MethodTypeDesc type, Runnable original) {
        String arguments = kindsOf(type);
        boolean takesAnArray = type.parameterCount() > 0 && type.parameterType(0).isArray();
        boolean isOfArrays = takesAnArray && owner.equals("java/util/Arrays");
        if (owner.equals("java/lang/System") && name.equals("arraycopy")) {
            hookAfter("LILII", "LILII", "copiesArray", OBJECT + "I" + OBJECT + "II", original);
        } else if (owner.startsWith("[") && name.equals("clone")) {
            hookAfter("L", "L", "readsArray", OBJECT, original);
        } else if (isOfArrays && name.equals("fill") && arguments.length() == 2) {
            hookAfter(arguments, "L", "writesArray", OBJECT, original);
        } else if (isOfArrays && name.equals("fill")) {
            hookAfter(arguments, "LII", "writesRange", OBJECT + "II", original);
        } else if (isOfArrays && name.equals("copyOf")) {
            hookAfter(arguments, "LI", "readsStart", OBJECT + "I", original);
        } else if (isOfArrays && name.equals("copyOfRange")) {
            hookAfter(arguments, "LII", "readsRange", OBJECT + "II", original);
        } else if (isOfArrays && name.equals("deepToString")) {
            hookAfter("L", "L", "readsNestedArrays", OBJECT, original);
        } else if (takesAnArray && arguments.length() == 1 && readsAllOfItsArray(owner, name)) {
            hookAfter("L", "L", "readsArray", OBJECT, original);
        } else {
            original.run();
        }
    }

    private static boolean readsAllOfItsArray(String owner, String name) {
        return (owner.startsWith("java/lang/String") && !name.equals("formatted"))
                || owner.matches("java/io/(PrintStream|.*Writer)")
                || (owner.equals("java/util/Arrays") && name.equals("toString"));
    }

    /**
     * Writes the call, and then a hook. {@code given} has the kinds of the first few
     * {@code operands}, which the hook receives.
     */
    private void hookAfter(String operands, String given, String hook, String parameters, Runnable original) {
        save(operands);
        restore(operands);
        original.run();
        restore(given);
        hook(hook, parameters, "", "");
    }

    private void hookAround(boolean isStatic, String owner, String name, MethodTypeDesc type, Runnable original) {
        String operands = (isStatic ? "" : "L") + kindsOf(type);
        int callSlot = slot(operands.length());
        int resultSlot = slot(operands.length() + 1);
        save(operands);
        if (isStatic) {
            code.pushNull();
        } else {
            restore("L");
        }
        pushKey(name, operands);
        code.pushInt(Site.add(method, line, owner, name));
        callHook("beginsCall", "(" + OBJECT + OBJECT + "I)" + OBJECT);
        code.store('L', callSlot);

        restore(operands);
        original.run();

        pushCopyOfResult(type.returnType(), resultSlot);
        code.load('L', callSlot);
        callHook("endsCall", "(" + OBJECT + OBJECT + ")V");
    }

    /** Pushes the first argument as an object if it may be an index or a key, and otherwise null. */
    private void pushKey(String name, String operands) {
        boolean takesAKey = PlainCollectionCall.takesAKey(name);
        if (takesAKey && operands.startsWith("LL")) {
            code.load('L', slot(1));
        } else if (takesAKey && operands.startsWith("LI")) {
            code.load('I', slot(1));
            code.callStatic("java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;");
        } else {
            code.pushNull();
        }
    }

    /** Pushes null unless the result is an object or a boolean. */
    private void pushCopyOfResult(ClassDesc type, int resultSlot) {
        boolean isBoolean = type.descriptorString().equals("Z");
        if (type.isPrimitive() && !isBoolean) {
            code.pushNull();
            return;
        }
        char kind = Code.kindOf(type.descriptorString());
        code.store(kind, resultSlot);
        code.load(kind, resultSlot);
        code.load(kind, resultSlot);
        if (isBoolean) {
            code.callStatic("java/lang/Boolean", "valueOf", "(Z)Ljava/lang/Boolean;");
        }
    }

    /** Writes a call of a hook, with the number of a new {@link Site} as an extra last argument. */
    private void hook(String hook, String parameters, String owner, String name) {
        code.pushInt(Site.add(method, line, owner, name));
        callHook(hook, "(" + parameters + "I)V");
    }

    private void callHook(String name, String descriptor) {
        code.callStatic("watcher/Hooks", name, descriptor);
    }

    private static boolean isOfJdk(String owner) {
        return Agent.isOfJdk(owner.replace('/', '.'));
    }

    private static String kindsOf(MethodTypeDesc type) {
        StringBuilder kinds = new StringBuilder();
        for (ClassDesc parameter : type.parameterList()) {
            kinds.append(Code.kindOf(parameter.descriptorString()));
        }
        return kinds.toString();
    }
}
