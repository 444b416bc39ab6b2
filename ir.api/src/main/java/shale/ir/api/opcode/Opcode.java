package shale.ir.api.opcode;

import java.util.List;
import java.util.Objects;
import org.osgi.annotation.versioning.ProviderType;

/** An operation on values. {@link Op} has the built-in ones, and a plug-in makes its own with {@link #of}. */
@ProviderType
public interface Opcode {
    /** Declares a plug-in's opcode. Its name has a namespace, as in {@code acme.mad24}. */
    static Opcode of(String name, String description, Semantics semantics) {
        if (name.indexOf('.') <= 0 || semantics.expansion() == null) {
            throw new IllegalArgumentException("opcode '" + name + "' needs a namespace and an expansion");
        }
        return new AddedOpcode(name, description, semantics);
    }

    /** The name in rules and in stored IR. */
    String mnemonic();

    String description();

    Semantics semantics();

    default OperandType operand(int index) {
        return semantics().operands().get(this == Op.VEC ? 0 : index);
    }

    default OperandType result() {
        return semantics().result();
    }

    default boolean is(Property property) {
        return semantics().properties().contains(property);
    }

    /** Whether each component of the result depends on the same component of the operands alone. */
    default boolean isPerComponent() {
        return semantics().scalar() != null;
    }

    /** The operand whose bit size is the size of the operation: the first tied one, or else the first. */
    default int sizingOperand() {
        List<OperandType> operands = semantics().operands();
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i).tied()) {
                return i;
            }
        }
        return 0;
    }

    /** Evaluates one component of a per-component opcode. Operands that it does not have are ignored. */
    default long evaluate(Arithmetic math, long a, long b, long c, long d) {
        long bits = Objects.requireNonNull(semantics().scalar()).apply(math, a, b, c, d);
        return Bits.truncate(bits, math.resultSize());
    }

    /** Evaluates any opcode on whole operands. Where the result is undefined, it still gives one. */
    default long[] evaluate(Arithmetic math, long[][] operands) {
        Evaluation.Horizontal horizontal = semantics().horizontal();
        long[] result = horizontal == null ? new long[operands[0].length] : horizontal.apply(math, operands);
        for (int i = 0; i < result.length; i++) {
            result[i] = horizontal != null
                    ? Bits.truncate(result[i], math.resultSize())
                    : evaluate(math, operands[0][i], at(operands, 1, i), at(operands, 2, i), at(operands, 3, i));
        }
        return result;
    }

    /** Whether one component of a per-component opcode has a defined result. */
    default boolean isDefined(Arithmetic math, long a, long b, long c, long d) {
        Evaluation.Domain domain = semantics().domain();
        return domain == null || domain.contains(math, a, b, c, d);
    }

    /** How far an implementation may be from an evaluated float result: 0 unless the opcode is approximate. */
    default double allowedError(Arithmetic math, long result, long a, long b) {
        Evaluation.ErrorBound bound = semantics().errorBound();
        return bound == null ? 0 : bound.of(math, Floats.value(result, math.resultSize()), math.real(a), math.real(b));
    }

    private static long at(long[][] operands, int operand, int component) {
        return operand < operands.length ? operands[operand][component] : 0;
    }
}
