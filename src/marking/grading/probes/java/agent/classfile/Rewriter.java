package watcher;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodBuilder;
import java.lang.classfile.MethodElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.instrument.Instrumentation;
import java.util.List;

/** Reads and writes class files on Java 24 and later, with {@code java.lang.classfile}. */
final class Rewriter implements Code {
    private static final String KINDS = "IJFDL";
    private static final List<TypeKind> TYPES =
            List.of(TypeKind.INT, TypeKind.LONG, TypeKind.FLOAT, TypeKind.DOUBLE, TypeKind.REFERENCE);

    private final CodeBuilder written;

    private Rewriter(CodeBuilder written) {
        this.written = written;
    }

    /** This library is public, so there is nothing to ask for. */
    static void prepare(Instrumentation jvm) {}

    static byte[] rewrite(byte[] bytes, ClassLoader loader) {
        // The library must know the superclass of each class. It reads their files, and loads none.
        ClassLoader files = loader == null ? ClassLoader.getPlatformClassLoader() : loader;
        var classes = ClassHierarchyResolver.ofResourceParsing(files).cached();
        ClassFile library = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(classes));
        ClassModel type = library.parse(bytes);
        return library.transformClass(type, (builder, member) -> {
            if (member instanceof MethodModel method) {
                builder.transformMethod(method, (copy, part) -> copyPart(loader, method, part, copy));
            } else {
                builder.with(member);
            }
        });
    }

    private static void copyPart(ClassLoader loader, MethodModel method, MethodElement part, MethodBuilder copy) {
        if (!(part instanceof CodeAttribute instructions)) {
            copy.with(part);
            return;
        }
        ClassModel type = method.parent().orElseThrow();
        var source = type.findAttribute(Attributes.sourceFile());
        var about = new Instrumenter.Method(
                loader,
                type.thisClass().asInternalName(),
                source.map(file -> file.sourceFile().stringValue()).orElse(null),
                method.methodName().stringValue(),
                method.flags().flagsMask(),
                instructions.maxLocals());
        copy.withCode(written -> {
            Rewriter code = new Rewriter(written);
            Instrumenter instrumenter = new Instrumenter(about, code);
            instrumenter.entry();
            for (CodeElement instruction : instructions) {
                if (instrumenter.watchesInstructions()) {
                    code.pass(instruction, instrumenter);
                } else {
                    written.with(instruction);
                }
            }
        });
    }

    private void pass(CodeElement instruction, Instrumenter instrumenter) {
        Runnable original = () -> written.with(instruction);
        switch (instruction) {
            case FieldInstruction field -> instrumenter.field(
                    field.opcode() == Opcode.GETSTATIC || field.opcode() == Opcode.PUTSTATIC,
                    field.opcode() == Opcode.PUTFIELD || field.opcode() == Opcode.PUTSTATIC,
                    field.owner().asInternalName(),
                    field.name().stringValue(),
                    field.type().stringValue(),
                    original);
            case InvokeInstruction call -> instrumenter.call(
                    call.opcode() == Opcode.INVOKESTATIC,
                    call.owner().asInternalName(),
                    call.name().stringValue(),
                    call.type().stringValue(),
                    original);
            case ArrayLoadInstruction _ -> instrumenter.element("", original);
            case ArrayStoreInstruction store -> {
                char kind = KINDS.charAt(TYPES.indexOf(store.typeKind().asLoadable()));
                instrumenter.element(String.valueOf(kind), original);
            }
            case MonitorInstruction monitor -> instrumenter.monitor(monitor.opcode() == Opcode.MONITORENTER, original);
            case ReturnInstruction _ -> instrumenter.exit(original);
            default -> {
                notice(instruction, instrumenter);
                original.run();
            }
        }
    }

    private static void notice(CodeElement instruction, Instrumenter instrumenter) {
        if (instruction instanceof LineNumber line) {
            instrumenter.line(line.line());
        } else if (instruction instanceof InvokeDynamicInstruction lambda) {
            for (ConstantDesc argument : lambda.bootstrapArgs()) {
                if (argument instanceof DirectMethodHandleDesc target) {
                    // From `Ljava/lang/Thread;` to `java/lang/Thread`.
                    String owner = target.owner().descriptorString();
                    BlindSpots.checkMethodReference(owner.substring(1, owner.length() - 1), target.methodName());
                }
            }
        }
    }

    @Override
    public void store(char kind, int slot) {
        written.storeLocal(TYPES.get(KINDS.indexOf(kind)), slot);
    }

    @Override
    public void load(char kind, int slot) {
        written.loadLocal(TYPES.get(KINDS.indexOf(kind)), slot);
    }

    @Override
    public void pushInt(int value) {
        written.loadConstant(value);
    }

    @Override
    public void pushNull() {
        written.aconst_null();
    }

    @Override
    public void pushClass(String name) {
        written.loadConstant(ClassDesc.ofInternalName(name));
    }

    @Override
    public void callHook(String name, String descriptor) {
        written.invokestatic(ClassDesc.of("watcher.Hooks"), name, MethodTypeDesc.ofDescriptor(descriptor));
    }
}
