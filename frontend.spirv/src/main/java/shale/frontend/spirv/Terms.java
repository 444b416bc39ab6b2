package shale.frontend.spirv;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Value;
import shale.ir.api.build.Local;
import shale.ir.api.build.StructuredBuilder;

/**
 * The terms of the ids in one call of a function, or outside all functions.
 *
 * <p>SPIR-V lets an id be used wherever it dominates, but the IR only inside the construct that made it. An id that is
 * found to escape is noted, and the shader is translated again with a {@link Local} to carry it.
 */
final class Terms {
    private final Translation translation;
    private final @Nullable Terms outer;
    private final Map<Integer, Term> terms = new HashMap<>();
    private final Map<Integer, Cell> cells = new HashMap<>();

    /** Locals that hold a term of any type. */
    record Cell(StructuredBuilder builder, Term shape, List<Local> locals) {
        Term read() {
            Iterator<Local> next = locals.iterator();
            return shape.map(unused -> builder.read(next.next()));
        }

        void write(Term term) {
            List<Value> values = term.leaves().toList();
            List<Value> expected = shape.leaves().toList();
            for (int i = 0; i < expected.size(); i++) {
                if (values.size() != expected.size()
                        || values.get(i).bitSize() != expected.get(i).bitSize()
                        || values.get(i).width() != expected.get(i).width()) {
                    throw Refusal.malformed("a value does not have its declared type");
                }
                builder.write(locals.get(i), values.get(i));
            }
        }
    }

    Terms(Translation translation, @Nullable Terms outer) {
        this.translation = translation;
        this.outer = outer;
    }

    Cell newCell(int type) {
        Term shape = translation.undefined(type);
        return new Cell(
                translation.builder,
                shape,
                shape.leaves().map(translation.builder::declare).toList());
    }

    /** Carries an id in locals, which last as long as the current scope. */
    void carry(Statement definition) {
        cells.put(definition.result(), newCell(definition.type()));
    }

    void define(int id, Term term) {
        terms.put(id, term);
        Cell cell = cells.get(id);
        if (cell != null) {
            cell.write(term);
        }
    }

    Term get(int id) {
        Term term = terms.get(id);
        Cell cell = cells.get(id);
        if (cell != null) {
            return term instanceof Term.Address address
                    ? new Term.Address(cell.read().value(), address.pointee())
                    : cell.read();
        }
        if (term == null) {
            if (outer != null) {
                return outer.get(id);
            }
            throw Refusal.malformed("%" + Integer.toUnsignedString(id) + " is used where it has no value");
        }
        if (outer == null || isInScope(term)) {
            return term;
        }
        translation.escapes(id);
        return term.map(value -> translation.shader.undefined(value.bitSize(), value.width()));
    }

    /** Whether an id has been given a value yet. */
    boolean has(int id) {
        return terms.containsKey(id) || cells.containsKey(id) || (outer != null && outer.has(id));
    }

    Value value(int id) {
        return get(id).value();
    }

    /** The values of some of an instruction's operands. */
    Value[] values(Statement statement, int from) {
        return Arrays.stream(statement.from(from)).mapToObj(this::value).toArray(Value[]::new);
    }

    private boolean isInScope(Term term) {
        if (term instanceof Term.Composite composite) {
            return composite.parts().stream().allMatch(this::isInScope);
        }
        return !(term instanceof Term.Plain || term instanceof Term.Address)
                || term.value().dominates(translation.builder.cursor());
    }
}
