package watcher;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Label;
import java.lang.classfile.MethodBuilder;
import java.lang.classfile.MethodElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.constantpool.ConstantPoolBuilder;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads and writes class files on Java 24 and later, with {@code java.lang.classfile}. */
final class Rewriter implements Code {
    private static final String KINDS = "IJFDL";
    private static final List<TypeKind> TYPES =
            List.of(TypeKind.INT, TypeKind.LONG, TypeKind.FLOAT, TypeKind.DOUBLE, TypeKind.REFERENCE);

    /** The class that is being rewritten, and the bridges that its methods have asked for so far. */
    private record Subject(ClassLoader loader, ClassModel type, List<Bridge> bridges) {
        Instrumenter.Method method(String name, int flags, int locals) {
            var source = type.findAttribute(Attributes.sourceFile());
            String file = source.map(it -> it.sourceFile().stringValue()).orElse(null);
            return new Instrumenter.Method(loader, type.thisClass().asInternalName(), file, name, flags, locals);
        }
    }

    private final Subject subject;
    private final CodeBuilder written;
    private final Instrumenter instrumenter;

    private Rewriter(Subject subject, Instrumenter.Method method, CodeBuilder written) {
        this.subject = subject;
        this.written = written;
        this.instrumenter = Instrumenter.of(method, this);
    }

    /** Does nothing, since {@code java.lang.classfile} is public and needs no special access. */
    static void prepare(Instrumentation jvm) {}

    static byte[] rewrite(byte[] bytes, ClassLoader loader) {
        // The library must know each class's superclass. This resolver reads class files, and loads no
        // class.
        ClassLoader files = loader == null ? ClassLoader.getPlatformClassLoader() : loader;
        var classes = ClassHierarchyResolver.ofResourceParsing(files).cached();
        ClassFile library = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(classes));
        ClassModel type = library.parse(bytes);
        Subject subject = new Subject(loader, type, new ArrayList<>());
        return library.build(type.thisClass(), ConstantPoolBuilder.of(type), builder -> {
            for (ClassElement member : type) {
                if (member instanceof MethodModel method) {
                    builder.transformMethod(method, (copy, part) -> copyPart(subject, method, part, copy));
                } else {
                    builder.with(member);
                }
            }
            subject.bridges().forEach(bridge -> addBridge(subject, bridge, builder));
        });
    }

    private static void copyPart(Subject subject, MethodModel method, MethodElement part, MethodBuilder copy) {
        if (part instanceof CodeAttribute code) {
            var about = subject.method(method.methodName().stringValue(), method.flags().flagsMask(), code.maxLocals());
            copy.withCode(written -> new Rewriter(subject, about, written).copy(code));
        } else {
            copy.with(part);
        }
    }

    private static void addBridge(Subject subject, Bridge bridge, ClassBuilder builder) {
        var about = subject.method(bridge.name(), Bridge.FLAGS, bridge.locals());
        builder.withMethodBody(bridge.name(), bridge.type(), Bridge.FLAGS, written -> {
            new Rewriter(subject, about, written).write(bridge);
        });
    }

    private void copy(CodeAttribute code) {
        Set<Label> handlers = new HashSet<>();
        for (ExceptionCatch block : code.exceptionHandlers()) {
            handlers.add(block.handler());
        }
        instrumenter.entry();
        for (CodeElement instruction : code) {
            pass(instruction);
            if (instruction instanceof LabelTarget target && handlers.contains(target.label())) {
                instrumenter.handler();
            }
        }
    }

    private void pass(CodeElement instruction) {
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
            case InvokeDynamicInstruction lambda when isLambda(lambda) -> redirect(lambda);
            case LineNumber line -> {
                instrumenter.line = line.line();
                original.run();
            }
            default -> original.run();
        }
    }

    private static boolean isLambda(InvokeDynamicInstruction instruction) {
        return nameOf(instruction.bootstrapMethod().owner()).equals(Bridge.LAMBDA_FACTORY);
    }

    /** Writes a lambda or a method reference, pointed at a new bridge if a bridge is needed. */
    private void redirect(InvokeDynamicInstruction lambda) {
        ConstantDesc[] arguments = lambda.bootstrapArgs().toArray(ConstantDesc[]::new);
        DirectMethodHandleDesc target = (DirectMethodHandleDesc) arguments[Bridge.TARGET_ARGUMENT];
        if (!instrumenter.needsABridge(Bridge.hasReceiver(target), nameOf(target.owner()), target.methodName())) {
            written.with(lambda);
            return;
        }
        Bridge bridge = Bridge.to(target, lambda.typeSymbol(), subject.bridges().size(), instrumenter.line);
        subject.bridges().add(bridge);
        Kind kind = subject.type().flags().has(AccessFlag.INTERFACE) ? Kind.INTERFACE_STATIC : Kind.STATIC;
        ClassDesc owner = subject.type().thisClass().asSymbol();
        arguments[Bridge.TARGET_ARGUMENT] = MethodHandleDesc.ofMethod(kind, owner, bridge.name(), bridge.type());
        String name = lambda.name().stringValue();
        written.invokedynamic(DynamicCallSiteDesc.of(lambda.bootstrapMethod(), name, lambda.typeSymbol(), arguments));
    }

    private void write(Bridge bridge) {
        DirectMethodHandleDesc target = bridge.target();
        pass(LineNumber.of(bridge.line()));
        instrumenter.entry();
        if (target.kind() == Kind.CONSTRUCTOR) {
            written.new_(target.owner()).dup();
        }
        bridge.loadParameters(this);
        Opcode opcode = switch (target.kind()) {
            case STATIC, INTERFACE_STATIC -> Opcode.INVOKESTATIC;
            case VIRTUAL -> Opcode.INVOKEVIRTUAL;
            case INTERFACE_VIRTUAL -> Opcode.INVOKEINTERFACE;
            default -> Opcode.INVOKESPECIAL;
        };
        String name = target.methodName();
        MethodTypeDesc type = MethodTypeDesc.ofDescriptor(target.lookupDescriptor());
        ConstantPoolBuilder pool = written.constantPool();
        pass(InvokeInstruction.of(opcode, target.isOwnerInterface()
                ? pool.interfaceMethodRefEntry(target.owner(), name, type)
                : pool.methodRefEntry(target.owner(), name, type)));
        pass(ReturnInstruction.of(TypeKind.from(bridge.type().returnType()).asLoadable()));
    }

    /** Turns {@code Ljava/lang/Thread;} into {@code java/lang/Thread}. */
    private static String nameOf(ClassDesc type) {
        String descriptor = type.descriptorString();
        return type.isArray() ? descriptor : descriptor.substring(1, descriptor.length() - 1);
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
    public void callStatic(String owner, String name, String descriptor) {
        written.invokestatic(ClassDesc.ofInternalName(owner), name, MethodTypeDesc.ofDescriptor(descriptor));
    }
}
