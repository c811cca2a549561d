package watcher;

import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Modifier;

/**
 * A method that we add to a class, to turn {@code latch::countDown} into {@code () -> latch.countDown()}.
 *
 * <p>The JVM makes a method reference's call in a hidden class, which no agent is shown. A bridge makes the
 * same call in the student's class, where it gets its hooks like any other.
 */
record Bridge(String name, MethodTypeDesc type, DirectMethodHandleDesc target, int line) {
    static final String LAMBDA_FACTORY = "java/lang/invoke/LambdaMetafactory";
    /** The index of the referenced method among the factory's arguments. */
    static final int TARGET_ARGUMENT = 1;

    private static final int SYNTHETIC = 0x1000;
    static final int FLAGS = Modifier.PRIVATE | Modifier.STATIC | SYNTHETIC;

    /** Returns {@code true} for an ordinary call on an object. */
    static boolean hasReceiver(DirectMethodHandleDesc target) {
        return target.kind() == Kind.VIRTUAL || target.kind() == Kind.INTERFACE_VIRTUAL;
    }

    /**
     * Returns a bridge to {@code target}. The parameters of {@code captured} are the values that the
     * method reference keeps, such as {@code latch}.
     */
    static Bridge to(DirectMethodHandleDesc target, MethodTypeDesc captured, int number, int line) {
        MethodTypeDesc type = target.invocationType();
        // The factory insists on the exact type of a captured value, which may be a subclass.
        for (int place = 0; place < captured.parameterCount(); place++) {
            type = type.changeParameterType(place, captured.parameterType(place));
        }
        return new Bridge("reference$" + number, type, target, line);
    }

    /** Returns the number of slots that the parameters may need. */
    int locals() {
        return 2 * type.parameterCount();
    }

    void loadParameters(Code code) {
        int slot = 0;
        for (ClassDesc parameter : type.parameterList()) {
            char kind = Code.kindOf(parameter.descriptorString());
            code.load(kind, slot);
            slot += kind == 'J' || kind == 'D' ? 2 : 1;
        }
    }
}
