package shale.frontend.spirv;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shale.ir.api.AtomicOp;
import shale.ir.api.Attribute;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.Deref;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Placement;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.build.Local;
import shale.ir.api.build.Region;
import shale.ir.api.build.StructuredBuilder;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Access;
import shale.ir.api.type.SpecExpression;
import shale.ir.api.type.Type;
import shale.ir.core.analysis.Alignment;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.Spv;

/** Translates pointers and the accesses through them. A composite is loaded and stored one scalar or vector at a time. */
final class Memory {
    /**
     * The memory operands of an access.
     *
     * @param alignment what {@code Aligned} promises, or 0
     */
    record Operands(int access, int alignment) {
        static final Operands NONE = new Operands(Access.NONE, 0);

        static Operands of(Statement statement, int at) {
            int mask = statement.get(at, 0);
            return new Operands(
                    (mask & Enumerants.VOLATILE) == 0 ? Access.NONE : Access.VOLATILE,
                    (mask & Enumerants.ALIGNED) == 0 ? 0 : statement.get(at + 1));
        }
    }

    private final Translation translation;
    private final Module module;
    private final Types types;
    private final Terms terms;
    private final StructuredBuilder builder;

    Memory(Translation translation, Terms terms) {
        this.translation = translation;
        this.terms = terms;
        module = translation.module;
        types = translation.types;
        builder = translation.builder;
    }

    /** Passes on an id's {@code NonUniform} decoration to the descriptors in its term. */
    Term marked(Term term, int id) {
        boolean differs = module.decorations.has(id, Decoration.NonUniform);
        if (term instanceof Term.Sampled pair) {
            return new Term.Sampled(
                    pair.image().markedIf(differs), pair.sampler().markedIf(differs));
        }
        if (term instanceof Term.Texel texel) {
            return new Term.Texel(texel.image().markedIf(differs), texel.coordinate(), texel.sample());
        }
        return term instanceof Term.Pointer pointer ? pointer.markedIf(differs) : term;
    }

    /** An id as a logical pointer or an address. */
    private Term pointer(int id) {
        Term term = terms.get(id);
        return term instanceof Term.Plain plain
                ? new Term.Address(
                        plain.value(),
                        types.convert(
                                module.definition(module.definition(id).type(), Spv.TypePointer)
                                        .get(1),
                                true))
                : term;
    }

    Term chain(Statement statement) {
        Term base = pointer(statement.get(0));
        boolean steps = statement.opcode() == Spv.PtrAccessChain;
        if (base instanceof Term.Address start) {
            Term.Address address = steps
                    ? moved(
                            start,
                            terms.value(statement.get(1)),
                            types.stride(module.definition(statement.get(0)).type()),
                            start.pointee())
                    : start;
            for (int index : statement.from(steps ? 2 : 1)) {
                address = select(address, terms.value(index));
            }
            return address;
        }
        if (steps) {
            throw Refusal.unsupported("OpPtrAccessChain on a logical pointer");
        }
        Term.Pointer pointer = base.as(Term.Pointer.class);
        for (int index : statement.from(1)) {
            int member = module.definition(pointer.type()).opcode() == Spv.TypeStruct ? module.constant(index) : 0;
            pointer = pointer.then(() -> terms.value(index), types.part(pointer.type(), member))
                    .markedIf(module.decorations.has(index, Decoration.NonUniform));
        }
        return marked(pointer, statement.result());
    }

    private Term.Address select(Term.Address address, Value index) {
        if (address.pointee() instanceof Type.Struct struct) {
            Type.Member member = struct.members().get((int) ((Constant) index).bits());
            return moved(address, builder.int32(1), member.offset(), member.type());
        }
        return moved(
                address,
                index,
                Alignment.stride(address.pointee()),
                address.pointee().element());
    }

    private Term.Address moved(Term.Address address, Value index, int stride, Type pointee) {
        Value wide = index.bitSize() == 64 ? index : builder.op(Op.I2I, 64, index);
        return new Term.Address(
                builder.op(Op.IADD, address.bits(), builder.op(Op.IMUL, wide, builder.integerLike(wide, stride))),
                pointee);
    }

    /** The descriptor that a pointer's first indices pick. */
    Intrinsic resource(Term.Pointer pointer) {
        Term.Whole whole = (Term.Whole) pointer.storage();
        Value index = builder.int32(0);
        for (int i = 0; i < whole.descriptorLengths().size(); i++) {
            Value inner = translation.index32(pointer.path().get(i).get());
            index = i == 0
                    ? inner
                    : builder.op(
                            Op.IADD,
                            builder.op(
                                    Op.IMUL,
                                    index,
                                    builder.int32(whole.descriptorLengths().get(i))),
                            inner);
        }
        return builder.resource(whole.variable(), index, pointer.nonUniform());
    }

    Deref deref(Term.Pointer pointer) {
        List<Supplier<Value>> path = pointer.path();
        Deref deref;
        int used;
        if (pointer.storage() instanceof Term.Whole whole) {
            deref = whole.variable().space().isBuffer()
                    ? builder.deref(resource(pointer))
                    : builder.deref(whole.variable());
            used = whole.descriptorLengths().size();
        } else {
            deref = builder.deref(((Term.Split) pointer.storage())
                    .members()
                    .get((int) ((Constant) path.get(0).get()).bits())
                    .get());
            used = 1;
        }
        for (Supplier<Value> index : path.subList(used, path.size())) {
            deref = part(deref, translation.index32(index.get()));
        }
        return deref;
    }

    private Deref part(Deref whole, Value index) {
        return whole.type() instanceof Type.Struct
                ? builder.member(whole, (int) ((Constant) index).bits())
                : builder.element(whole, index);
    }

    private Deref deref(Term pointer, Operands operands) {
        return pointer instanceof Term.Address address
                ? builder.cast(address.bits(), address.pointee(), new Deref.Cast(0, operands.alignment(), 0))
                : deref(pointer.as(Term.Pointer.class));
    }

    /** The members of an interface block that a pointer names as a whole; otherwise none. */
    private List<Term.Pointer> members(Term pointer) {
        return pointer instanceof Term.Pointer block
                        && block.storage() instanceof Term.Split split
                        && block.path().isEmpty()
                ? IntStream.range(0, split.members().size())
                        .mapToObj(i -> block.then(() -> builder.int32(i), types.part(block.type(), i)))
                        .toList()
                : List.of();
    }

    Term load(int id, Operands operands) {
        Term pointer = pointer(id);
        if (pointer instanceof Term.Pointer handle
                && handle.storage() instanceof Term.Whole whole
                && whole.variable().space() == Space.IMAGE) {
            return handle;
        }
        types.checkSize(module.typeOf(id).get(1));
        List<Term.Pointer> members = members(pointer);
        return members.isEmpty()
                ? load(deref(pointer, operands), operands)
                : new Term.Composite(members.stream()
                        .map(member -> load(deref(member), operands))
                        .toList());
    }

    private void copy(Deref source, Deref destination, SpecExpression length, Operands operands) {
        Local index = builder.declare(builder.int32(0));
        Region loop = builder.beginLoop(Construct.Hint.NONE);
        Value element = builder.read(index);
        builder.beginIf(builder.op(Op.UGE, element, builder.specValue(length)));
        builder.leave(loop);
        builder.endIf();
        store(builder.element(destination, element), load(builder.element(source, element), operands), operands);
        builder.write(index, builder.op(Op.IADD, element, builder.int32(1)));
        builder.endLoop();
    }

    private static @Nullable SpecExpression symbolicLength(Deref deref) {
        return deref.type() instanceof Type.Array array && !deref.space().hasLayout() ? array.symbolicLength() : null;
    }

    private Term load(Deref deref, Operands operands) {
        SpecExpression length = symbolicLength(deref);
        if (length != null) {
            Variable copy = translation.shader.addVariable("", Space.LOCAL, deref.type(), Placement.INTERNAL);
            copy(deref, builder.deref(copy), length, operands);
            return new Term.Snapshot(copy);
        }
        if (deref.type() instanceof Type.Vector vector) {
            return new Term.Plain(emit(
                    Builder.access(IntrinsicOp.LOAD_DEREF, deref),
                    operands.access(),
                    vector.bitSize(),
                    vector.width()));
        }
        return new Term.Composite(IntStream.range(0, Types.partCount(deref.type()))
                .mapToObj(i -> load(part(deref, builder.int32(i)), operands))
                .toList());
    }

    void store(int id, Term value, Operands operands) {
        store(pointer(id), value, operands);
    }

    void store(Term pointer, Term value, Operands operands) {
        List<Term.Pointer> members = members(pointer);
        if (members.isEmpty()) {
            store(deref(pointer, operands), value, operands);
        }
        for (int i = 0; i < members.size(); i++) {
            store(members.get(i), value.parts().get(i), operands);
        }
    }

    private void store(Deref deref, Term value, Operands operands) {
        SpecExpression length = symbolicLength(deref);
        if (length != null && value instanceof Term.Snapshot snapshot) {
            copy(builder.deref(snapshot.copy()), deref, length, operands);
            return;
        }
        if (deref.type() instanceof Type.Vector vector) {
            emit(
                    Builder.access(IntrinsicOp.STORE_DEREF, deref)
                            .with(Role.DATA, value.value())
                            .with(Attribute.WRITE_MASK, (1 << vector.width()) - 1),
                    operands.access(),
                    0,
                    0);
            return;
        }
        for (int i = 0; i < Types.partCount(deref.type()); i++) {
            store(part(deref, builder.int32(i)), value.parts().get(i), operands);
        }
    }

    private Intrinsic emit(Intrinsic.Draft draft, int access, int bitSize, int width) {
        return builder.emit(draft.with(Attribute.ACCESS, draft.get(Attribute.ACCESS) | access), bitSize, width);
    }

    Value arrayLength(Statement statement) {
        Deref array = builder.member(deref(terms.get(statement.get(0)).as(Term.Pointer.class)), statement.get(1));
        return builder.emit(Intrinsic.of(IntrinsicOp.ARRAY_LENGTH).with(Role.DEREF, array), 32, 1);
    }

    /** An atomic load adds zero and a store exchanges, so that each is one access that every invocation agrees on. */
    Value atomic(Statement statement, Images images) {
        Spv opcode = statement.opcode();
        Term pointer = pointer(statement.get(0));
        int bitSize = types.vector(module.typeOf(statement.get(0)).get(1)).bitSize();
        Value data = switch (opcode) {
            case AtomicLoad, AtomicIIncrement, AtomicIDecrement ->
                translation.shader.constant(
                        bitSize, opcode == Spv.AtomicLoad ? 0 : opcode == Spv.AtomicIIncrement ? 1 : -1);
            case AtomicISub -> builder.op(Op.INEG, terms.value(statement.get(3)));
            default -> terms.value(statement.get(opcode == Spv.AtomicCompareExchange ? 4 : 3));
        };
        AtomicOp op = opcode == Spv.AtomicStore
                ? AtomicOp.EXCHANGE
                : Objects.requireNonNullElse(Enumerants.keyOf(Enumerants.ATOMICS, opcode), AtomicOp.ADD);
        Intrinsic.Draft draft = pointer instanceof Term.Texel texel
                ? images.atomic(texel)
                : Builder.access(IntrinsicOp.ATOMIC_DEREF, deref(pointer, Operands.NONE));
        if (op == AtomicOp.COMPARE_EXCHANGE) {
            draft.with(Role.EXPECTED, terms.value(statement.get(5)));
        }
        Lanes ordering = new Lanes(translation, terms);
        ordering.fence(statement.get(1), statement.get(2));
        Value old = builder.emit(draft.with(Role.DATA, data).with(Attribute.ATOMIC, op), bitSize, 1);
        ordering.fence(statement.get(1), statement.get(2));
        return old;
    }
}
