package shale.backend.llvm;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import shale.ir.api.Attribute;
import shale.ir.api.Constant;
import shale.ir.api.Effect;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Scope;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.type.Access;
import shale.ir.core.analysis.Alignment;
import shale.ir.core.analysis.Divergence;
import shale.ir.core.analysis.Ranges;
import shale.isa.gcn.abi.Argument.Kind;

/** Translates accesses by address: to buffers by intrinsics, and to all other memory through pointers. */
final class Memory {
    private static final int MAX_WORDS = 4;
    private static final int GLOBALLY_COHERENT = 1;
    private static final int VOLATILE = 1 << 31;

    private final Body body;
    private final Terms terms;
    private final Descriptors descriptors;
    private final Atomics atomics;
    private final Divergence divergence;

    Memory(Body body, Terms terms, Descriptors descriptors, Divergence divergence) {
        this.body = body;
        this.terms = terms;
        this.descriptors = descriptors;
        this.divergence = divergence;
        atomics = new Atomics(body, terms);
    }

    /** The last argument of a buffer's or an image's intrinsic. */
    static Term cachePolicy(Intrinsic access) {
        int flags = access.op().has(Attribute.ACCESS) ? access.get(Attribute.ACCESS) : Access.NONE;
        if ((flags & Access.VOLATILE) != 0) {
            return Term.word(GLOBALLY_COHERENT | VOLATILE);
        }
        return Term.word((flags & Access.COHERENT) != 0 ? GLOBALLY_COHERENT : 0);
    }

    void load(Intrinsic load) {
        if (load.has(Role.RESOURCE)) {
            terms.define(load, loadBuffer(load));
        } else if (load.is(IntrinsicOp.LOAD_PUSH_CONSTANT) && !descriptors.has(Kind.PUSH_CONSTANTS, 0)) {
            terms.define(load, loadArguments(load));
        } else {
            LlvmType type = LlvmType.integer(load.bitSize()).times(load.width());
            String unchanging = load.effect() == Effect.NONE ? ", !invariant.load !{}" : "";
            String text = "load " + volatility(load) + type + ", " + pointer(load, load) + alignment(load) + unchanging;
            terms.define(load, body.elements(body.value(type, text)));
        }
    }

    void store(Intrinsic store) {
        Value data = store.operand(Role.DATA);
        if (store.has(Role.RESOURCE)) {
            storeBuffer(store, data);
        } else {
            Term vector = body.gather(LlvmType.integer(data.bitSize()), terms.components(data));
            body.statement("store " + volatility(store) + vector + ", " + pointer(store, data) + alignment(store));
        }
    }

    void atomic(Intrinsic atomic) {
        if (atomic.has(Role.RESOURCE)) {
            List<Term> place = List.of(descriptors.resource(atomic), offset(atomic, 0), Term.ZERO, Term.ZERO);
            atomics.throughIntrinsic(
                    atomic,
                    "amdgcn.raw.buffer",
                    LlvmType.integer(atomic.bitSize()).suffix(),
                    place);
        } else {
            atomics.throughPointer(atomic, pointer(atomic, atomic));
        }
    }

    void barrier(Intrinsic barrier) {
        Scope scope = barrier.get(Attribute.MEMORY_SCOPE, Scope.class);
        boolean orders = scope != Scope.NONE && barrier.get(Attribute.SPACES) != 0;
        String name = scope == Scope.DEVICE ? "agent" : scope == Scope.WORKGROUP ? "workgroup" : "wavefront";
        if (orders) {
            body.statement("fence syncscope(\"" + name + "\") release");
        }
        if (barrier.get(Attribute.EXECUTION_SCOPE, Scope.class).compareTo(Scope.WORKGROUP) >= 0) {
            body.run("amdgcn.s.barrier", List.of());
        }
        if (orders) {
            body.statement("fence syncscope(\"" + name + "\") acquire");
        }
    }

    /** Of LLVM's accesses to vectors, only a volatile one bypasses the caches that are not shared. */
    private static String volatility(Intrinsic access) {
        int flags = Access.VOLATILE | (access.space() == Space.GLOBAL ? Access.COHERENT : 0);
        return (access.get(Attribute.ACCESS) & flags) != 0 ? "volatile " : "";
    }

    private static String alignment(Intrinsic access) {
        return ", align " + Math.min(Alignment.ofAccess(access).bytes(), MAX_WORDS * Integer.BYTES);
    }

    private Term pointer(Intrinsic access, Value data) {
        Term address = terms.integer(access, Role.ADDRESS);
        Shader shader = access.shader();
        return switch (Objects.requireNonNull(access.space())) {
            case GLOBAL -> body.cast("inttoptr", address, LlvmType.pointer(EntryPoint.GLOBAL_SPACE));
            case SHARED -> descriptors.advance(EntryPoint.SHARED, address);
            case LOCAL -> descriptors.advance(EntryPoint.PRIVATE, within(access, data, shader.scratchBytes()));
            case CONSTANT ->
                descriptors.advance(EntryPoint.CONSTANTS, within(access, data, shader.constantData().length));
            default ->
                descriptors.advance(
                        descriptors.pointer(Kind.PUSH_CONSTANTS, 0),
                        within(access, data, access.get(Attribute.EXTENT)));
        };
    }

    /** An offset that is kept inside so many bytes, if their number is known, with the alignment that it had. */
    private Term within(Intrinsic access, Value data, int bytes) {
        Term address = terms.integer(access, Role.ADDRESS);
        int last = bytes - data.width() * data.bitSize() / Byte.SIZE;
        if (last < 0 || Ranges.unsignedMax(access.operand(Role.ADDRESS)) <= last) {
            return address;
        }
        Term limit = Term.word(last & -Alignment.ofAccess(access).bytes());
        return body.call(LlvmType.WORD, "umin.i32", address, limit);
    }

    /** With no pointer to the push constants, all that are used have fixed offsets and are among the arguments. */
    private List<Term> loadArguments(Intrinsic load) {
        List<Term> components = new ArrayList<>();
        int used = load.usedComponents();
        int start = (int) ((Constant) load.operand(Role.ADDRESS)).bits() * Byte.SIZE;
        for (int i = 0; i < load.width(); i++) {
            components.add(
                    (used >>> i & 1) == 0
                            ? Term.integer(0, load.bitSize())
                            : pushed(start + i * load.bitSize(), load.bitSize()));
        }
        return components;
    }

    private Term pushed(int firstBit, int size) {
        List<Term> words = new ArrayList<>();
        for (int word = firstBit / Integer.SIZE; word * Integer.SIZE < firstBit + size; word++) {
            words.add(descriptors.argument(Kind.PUSH_CONSTANT_WORD, word));
        }
        int bits = words.size() * Integer.SIZE;
        Term whole = body.view(body.gather(LlvmType.WORD, words), LlvmType.integer(bits));
        int shift = firstBit % Integer.SIZE;
        return body.resize(shift == 0 ? whole : body.binary("lshr", whole, Term.integer(shift, bits)), size, false);
    }

    private Term offset(Intrinsic access, int bytes) {
        Term address = terms.integer(access, Role.ADDRESS);
        return bytes == 0 ? address : body.binary("add", address, Term.word(bytes));
    }

    /** How many components one intrinsic moves: up to four words' worth, or one that is narrower than a word. */
    private static int batch(Value data, int first) {
        return data.bitSize() < Integer.SIZE
                ? 1
                : Math.min(data.width() - first, MAX_WORDS * Integer.SIZE / data.bitSize());
    }

    private static LlvmType carrier(Value data, int count) {
        return data.bitSize() < Integer.SIZE
                ? LlvmType.integer(data.bitSize())
                : LlvmType.WORD.times(count * data.bitSize() / Integer.SIZE);
    }

    private List<Term> loadBuffer(Intrinsic load) {
        Term descriptor = descriptors.resource(load);
        boolean scalar = load.effect() == Effect.NONE
                && load.bitSize() >= Integer.SIZE
                && Alignment.ofAccess(load).bytes() >= Integer.BYTES
                && divergence.isUniform(load);
        List<Term> components = new ArrayList<>();
        while (components.size() < load.width()) {
            int count = batch(load, components.size());
            LlvmType type = carrier(load, count);
            Term offset = offset(load, components.size() * load.bitSize() / Byte.SIZE);
            Term loaded = scalar
                    ? body.call(type, "amdgcn.s.buffer.load" + type.suffix(), descriptor, offset, Term.ZERO)
                    : body.call(
                            type,
                            "amdgcn.raw.buffer.load" + type.suffix(),
                            descriptor,
                            offset,
                            Term.ZERO,
                            cachePolicy(load));
            components.addAll(body.elements(
                    body.view(loaded, LlvmType.integer(load.bitSize()).times(count))));
        }
        return components;
    }

    private void storeBuffer(Intrinsic store, Value data) {
        Term descriptor = descriptors.resource(store);
        for (int first = 0; first < data.width(); first += batch(data, first)) {
            int count = batch(data, first);
            LlvmType type = carrier(data, count);
            Term vector = body.gather(
                    LlvmType.integer(data.bitSize()), terms.components(data).subList(first, first + count));
            Term offset = offset(store, first * data.bitSize() / Byte.SIZE);
            body.run(
                    "amdgcn.raw.buffer.store" + type.suffix(),
                    List.of(body.view(vector, type), descriptor, offset, Term.ZERO, cachePolicy(store)));
        }
    }
}
