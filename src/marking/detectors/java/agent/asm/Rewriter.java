package watcher;

import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Handle;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.Type;
import jdk.internal.org.objectweb.asm.tree.AbstractInsnNode;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.FieldInsnNode;
import jdk.internal.org.objectweb.asm.tree.InsnList;
import jdk.internal.org.objectweb.asm.tree.InsnNode;
import jdk.internal.org.objectweb.asm.tree.InvokeDynamicInsnNode;
import jdk.internal.org.objectweb.asm.tree.LabelNode;
import jdk.internal.org.objectweb.asm.tree.LdcInsnNode;
import jdk.internal.org.objectweb.asm.tree.LineNumberNode;
import jdk.internal.org.objectweb.asm.tree.MethodInsnNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;
import jdk.internal.org.objectweb.asm.tree.TryCatchBlockNode;
import jdk.internal.org.objectweb.asm.tree.TypeInsnNode;
import jdk.internal.org.objectweb.asm.tree.VarInsnNode;

/** Reads and writes class files on Java 17 to 23, with the copy of ASM that is inside those JDKs. */
final class Rewriter implements Code {
    /** The order of the kinds in each family of opcodes. Bytes, chars and shorts are ints. */
    private static final String KINDS = "IJFDLIII";

    private final ClassNode type;
    private final InsnList written = new InsnList();

    private Rewriter(ClassNode type) {
        this.type = type;
    }

    /** Gives this agent access to the JDK's copy of ASM, which is private by default. */
    static void prepare(Instrumentation jvm) {
        Set<Module> ours = Set.of(Rewriter.class.getModule());
        Map<String, Set<Module>> exports =
                Map.of("jdk.internal.org.objectweb.asm", ours, "jdk.internal.org.objectweb.asm.tree", ours);
        jvm.redefineModule(Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
    }

    static byte[] rewrite(byte[] bytes, ClassLoader loader) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        // The list grows as bridges are added, so the bridges get their hooks too.
        for (int index = 0; index < type.methods.size(); index++) {
            MethodNode method = type.methods.get(index);
            if (method.instructions.size() > 0) {
                Rewriter code = new Rewriter(type);
                var about = new Instrumenter.Method(
                        loader, type.name, type.sourceFile, method.name, method.access, method.maxLocals);
                code.copy(method, Instrumenter.of(about, code));
                method.instructions = code.written;
            }
        }
        // We add no jump, so the stack map frames stay right.
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    private void copy(MethodNode method, Instrumenter instrumenter) {
        Set<AbstractInsnNode> handlers = new HashSet<>();
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            handlers.add(firstInstructionAfter(block.handler));
        }
        instrumenter.entry();
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            method.instructions.remove(instruction);
            if (handlers.contains(instruction)) {
                instrumenter.handler();
            }
            pass(instruction, instrumenter);
        }
    }

    /** Labels, frames and line numbers are in the list too, but have no opcode. */
    private static AbstractInsnNode firstInstructionAfter(LabelNode label) {
        AbstractInsnNode node = label;
        while (node.getOpcode() < 0) {
            node = node.getNext();
        }
        return node;
    }

    private void pass(AbstractInsnNode instruction, Instrumenter instrumenter) {
        Runnable original = () -> written.add(instruction);
        int opcode = instruction.getOpcode();
        if (instruction instanceof FieldInsnNode field) {
            boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
            boolean isWrite = opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC;
            instrumenter.field(isStatic, isWrite, field.owner, field.name, field.desc, original);
        } else if (instruction instanceof MethodInsnNode call) {
            instrumenter.call(opcode == Opcodes.INVOKESTATIC, call.owner, call.name, call.desc, original);
        } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
            instrumenter.element("", original);
        } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            instrumenter.element(String.valueOf(KINDS.charAt(opcode - Opcodes.IASTORE)), original);
        } else if (opcode == Opcodes.MONITORENTER || opcode == Opcodes.MONITOREXIT) {
            instrumenter.monitor(opcode == Opcodes.MONITORENTER, original);
        } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            instrumenter.exit(original);
        } else {
            notice(instruction, instrumenter);
            original.run();
        }
    }

    private void notice(AbstractInsnNode instruction, Instrumenter instrumenter) {
        if (instruction instanceof LineNumberNode line) {
            instrumenter.line = line.line;
        } else if (instruction instanceof InvokeDynamicInsnNode lambda
                && lambda.bsm.getOwner().equals(Bridge.LAMBDA_FACTORY)) {
            redirect(lambda, instrumenter);
        }
    }

    /** Points a method reference at a new bridge, if the reference needs a bridge. */
    private void redirect(InvokeDynamicInsnNode lambda, Instrumenter instrumenter) {
        Handle handle = (Handle) lambda.bsmArgs[Bridge.TARGET_ARGUMENT];
        DirectMethodHandleDesc target = MethodHandleDesc.of(
                DirectMethodHandleDesc.Kind.valueOf(handle.getTag(), handle.isInterface()),
                ClassDesc.ofDescriptor(Type.getObjectType(handle.getOwner()).getDescriptor()),
                handle.getName(),
                handle.getDesc());
        if (instrumenter.needsABridge(Bridge.hasReceiver(target), handle.getOwner(), handle.getName())) {
            MethodTypeDesc captured = MethodTypeDesc.ofDescriptor(lambda.desc);
            Bridge bridge = Bridge.to(target, captured, type.methods.size(), instrumenter.line);
            MethodNode method = new Rewriter(type).write(bridge, handle);
            type.methods.add(method);
            boolean isInterface = Modifier.isInterface(type.access);
            lambda.bsmArgs[Bridge.TARGET_ARGUMENT] =
                    new Handle(Opcodes.H_INVOKESTATIC, type.name, method.name, method.desc, isInterface);
        }
    }

    private MethodNode write(Bridge bridge, Handle target) {
        LabelNode start = new LabelNode();
        written.add(start);
        written.add(new LineNumberNode(bridge.line(), start));
        if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            written.add(new TypeInsnNode(Opcodes.NEW, target.getOwner()));
            written.add(new InsnNode(Opcodes.DUP));
        }
        bridge.loadParameters(this);
        int opcode = switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            default -> Opcodes.INVOKESPECIAL;
        };
        String owner = target.getOwner();
        written.add(new MethodInsnNode(opcode, owner, target.getName(), target.getDesc(), target.isInterface()));
        String descriptor = bridge.type().descriptorString();
        written.add(new InsnNode(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN)));

        MethodNode method = new MethodNode(Bridge.FLAGS, bridge.name(), descriptor, null, null);
        method.instructions = written;
        method.maxLocals = bridge.locals();
        return method;
    }

    @Override
    public void store(char kind, int slot) {
        written.add(new VarInsnNode(Opcodes.ISTORE + KINDS.indexOf(kind), slot));
    }

    @Override
    public void load(char kind, int slot) {
        written.add(new VarInsnNode(Opcodes.ILOAD + KINDS.indexOf(kind), slot));
    }

    @Override
    public void pushInt(int value) {
        written.add(new LdcInsnNode(value));
    }

    @Override
    public void pushNull() {
        written.add(new InsnNode(Opcodes.ACONST_NULL));
    }

    @Override
    public void pushClass(String name) {
        written.add(new LdcInsnNode(Type.getObjectType(name)));
    }

    @Override
    public void callStatic(String owner, String name, String descriptor) {
        written.add(new MethodInsnNode(Opcodes.INVOKESTATIC, owner, name, descriptor, false));
    }
}
