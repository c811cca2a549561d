package watcher;

import java.lang.instrument.Instrumentation;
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
import jdk.internal.org.objectweb.asm.tree.LdcInsnNode;
import jdk.internal.org.objectweb.asm.tree.LineNumberNode;
import jdk.internal.org.objectweb.asm.tree.MethodInsnNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;
import jdk.internal.org.objectweb.asm.tree.VarInsnNode;

/** Reads and writes class files on Java 17 to 23, with the copy of ASM that is inside those JDKs. */
final class Rewriter implements Code {
    /** The order of the kinds in each family of opcodes. Bytes, chars and shorts are ints. */
    private static final String KINDS = "IJFDLIII";

    private final InsnList written = new InsnList();

    private Rewriter() {}

    /** The JDK keeps its ASM to itself, unless an agent asks. */
    static void prepare(Instrumentation jvm) {
        Set<Module> ours = Set.of(Rewriter.class.getModule());
        Map<String, Set<Module>> exports =
                Map.of("jdk.internal.org.objectweb.asm", ours, "jdk.internal.org.objectweb.asm.tree", ours);
        jvm.redefineModule(Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
    }

    static byte[] rewrite(byte[] bytes, ClassLoader loader) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        for (MethodNode method : type.methods) {
            if (method.instructions.size() > 0) {
                Rewriter code = new Rewriter();
                var about = new Instrumenter.Method(
                        loader, type.name, type.sourceFile, method.name, method.access, method.maxLocals);
                code.copy(method.instructions, new Instrumenter(about, code));
                method.instructions = code.written;
            }
        }
        // We add no jump, so the stack map frames stay right.
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    private void copy(InsnList instructions, Instrumenter instrumenter) {
        instrumenter.entry();
        for (AbstractInsnNode instruction : instructions.toArray()) {
            instructions.remove(instruction);
            if (instrumenter.watchesInstructions()) {
                pass(instruction, instrumenter);
            } else {
                written.add(instruction);
            }
        }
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

    private static void notice(AbstractInsnNode instruction, Instrumenter instrumenter) {
        if (instruction instanceof LineNumberNode line) {
            instrumenter.line(line.line);
        } else if (instruction instanceof InvokeDynamicInsnNode lambda) {
            for (Object argument : lambda.bsmArgs) {
                if (argument instanceof Handle target) {
                    BlindSpots.checkMethodReference(target.getOwner(), target.getName());
                }
            }
        }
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
    public void callHook(String name, String descriptor) {
        written.add(new MethodInsnNode(Opcodes.INVOKESTATIC, "watcher/Hooks", name, descriptor, false));
    }
}
