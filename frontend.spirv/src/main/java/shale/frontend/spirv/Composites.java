package shale.frontend.spirv;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Type;

/** Builds vectors and composites, and takes them apart. */
final class Composites {
    private static final int UNDEFINED_COMPONENT = -1;

    private final Translation translation;
    private final Terms terms;
    private final Builder builder;

    Composites(Translation translation, Terms terms) {
        this.translation = translation;
        this.terms = terms;
        builder = translation.builder;
    }

    Term construct(Statement statement) {
        List<Term> parts = Arrays.stream(statement.from(0)).mapToObj(terms::get).toList();
        if (translation.types.convert(statement.type(), false) instanceof Type.Vector) {
            return new Term.Plain(builder.vector(scalars(parts.stream().map(Term::value))));
        }
        translation.types.checkSize(statement.type());
        return new Term.Composite(parts);
    }

    private Value[] scalars(Stream<Value> vectors) {
        return vectors.flatMap(vector -> Stream.of(builder.components(vector))).toArray(Value[]::new);
    }

    Term extract(Term composite, int[] indices) {
        Term part = composite;
        for (int index : indices) {
            part = part instanceof Term.Plain vector
                    ? new Term.Plain(builder.component(
                            vector.value(),
                            Objects.checkIndex(index, vector.value().width())))
                    : part.parts().get(index);
        }
        return part;
    }

    /** The indices are the instruction's operands from a place on. */
    Term insert(Term composite, Term inserted, Statement statement, int at) {
        if (at == statement.size()) {
            return inserted;
        }
        int index = statement.get(at);
        if (composite instanceof Term.Plain vector) {
            Value[] components = builder.components(vector.value());
            components[index] = inserted.value();
            return new Term.Plain(builder.vector(components));
        }
        List<Term> parts = new ArrayList<>(composite.parts());
        parts.set(index, insert(parts.get(index), inserted, statement, at + 1));
        return new Term.Composite(parts);
    }

    Term select(Statement statement) {
        Value condition = terms.value(statement.get(0));
        Iterator<Value> others = terms.get(statement.get(2)).leaves().iterator();
        return terms.get(statement.get(1))
                .map(chosen -> builder.op(Op.BCSEL, condition, chosen, others.hasNext() ? others.next() : condition));
    }

    Value rearrange(Statement statement) {
        Value vector = terms.value(statement.get(0));
        return switch (statement.opcode()) {
            case VectorShuffle -> shuffle(vector, terms.value(statement.get(1)), statement.from(2));
            case VectorExtractDynamic -> {
                Value index = terms.value(statement.get(1));
                Value chosen = builder.component(vector, 0);
                for (int i = 1; i < vector.width(); i++) {
                    chosen = builder.op(
                            Op.BCSEL,
                            builder.op(Op.IEQ, index, builder.integerLike(index, i)),
                            builder.component(vector, i),
                            chosen);
                }
                yield chosen;
            }
            case VectorInsertDynamic -> {
                Value index = terms.value(statement.get(2));
                Value positions = translation.shader.constant(
                        index.bitSize(), LongStream.range(0, vector.width()).toArray());
                yield builder.op(Op.BCSEL, builder.op(Op.IEQ, index, positions), terms.value(statement.get(1)), vector);
            }
            default -> {
                int bitSize = translation.types.vector(statement.type()).bitSize();
                if (bitSize == 1 || vector.bitSize() == 1 || vector.bitSize() * vector.width() % bitSize != 0) {
                    throw Refusal.malformed(statement + " changes the number of bits");
                }
                yield bitSize == vector.bitSize() ? vector : builder.bitcast(vector, bitSize);
            }
        };
    }

    private Value shuffle(Value first, Value second, int[] components) {
        if (Value.isWidth(components.length)
                && Arrays.stream(components).allMatch(index -> index >= 0 && index < first.width())) {
            return builder.swizzle(first, components);
        }
        Value[] all = scalars(Stream.of(first, second));
        return builder.vector(Arrays.stream(components)
                .mapToObj(index -> all[index == UNDEFINED_COMPONENT ? 0 : index])
                .toArray(Value[]::new));
    }
}
