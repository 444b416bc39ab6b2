package shale.ir.api.opcode;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything about an opcode but its name. Start with one of the static methods, then add what applies.
 *
 * @param operands for {@code vec}, the one type of any number of operands
 * @param scalar the evaluation of a per-component opcode; for any other, {@code horizontal} is set
 * @param undefinedWhere in words, where the result may be anything; empty if it is defined everywhere
 * @param accuracy in words, the error bound; empty if the result is exact or correctly rounded
 * @param expansion what replaces a plug-in's opcode on a target that lacks it
 */
public record Semantics(
        List<OperandType> operands,
        OperandType result,
        Evaluation.@Nullable Scalar scalar,
        Evaluation.@Nullable Horizontal horizontal,
        Set<Property> properties,
        String undefinedWhere,
        Evaluation.@Nullable Domain domain,
        String accuracy,
        Evaluation.@Nullable ErrorBound errorBound,
        Evaluation.@Nullable Expansion expansion) {
    public static Semantics unary(OperandType type, Evaluation.Unary evaluation) {
        return of(List.of(type), type, evaluation);
    }

    public static Semantics unary(OperandType operand, OperandType result, Evaluation.Unary evaluation) {
        return of(List.of(operand), result, evaluation);
    }

    public static Semantics binary(OperandType type, Evaluation.Binary evaluation) {
        return binary(type, type, type, evaluation);
    }

    public static Semantics binary(OperandType a, OperandType b, OperandType result, Evaluation.Binary evaluation) {
        return of(List.of(a, b), result, evaluation);
    }

    public static Semantics ternary(OperandType type, Evaluation.Ternary evaluation) {
        return of(List.of(type, type, type), type, evaluation);
    }

    /** A comparison, which exists for every boolean size. */
    public static Semantics comparison(OperandType type, Evaluation.Binary evaluation) {
        return binary(type, type, OperandType.BOOL.free(), evaluation);
    }

    public static Semantics of(List<OperandType> operands, OperandType result, Evaluation.Scalar evaluation) {
        return new Semantics(operands, result, evaluation, null, Set.of(), "", null, "", null, null);
    }

    public static Semantics horizontal(
            List<OperandType> operands, OperandType result, Evaluation.Horizontal evaluation) {
        return new Semantics(operands, result, null, evaluation, Set.of(), "", null, "", null, null);
    }

    public Semantics is(Property... facts) {
        Set<Property> all = EnumSet.copyOf(Arrays.asList(facts));
        return new Semantics(
                operands, result, scalar, horizontal, all, undefinedWhere, domain, accuracy, errorBound, expansion);
    }

    /** Makes the result undefined outside a domain. The words say where that is. */
    public Semantics undefined(String where, Evaluation.Domain defined) {
        return new Semantics(
                operands, result, scalar, horizontal, properties, where, defined, accuracy, errorBound, expansion);
    }

    public Semantics within(String words, Evaluation.ErrorBound bound) {
        return new Semantics(
                operands, result, scalar, horizontal, properties, undefinedWhere, domain, words, bound, expansion);
    }

    public Semantics withinUlps(int ulps) {
        return within(ulps + " ULP", (math, value, a, b) -> ulps * math.ulp(value));
    }

    public Semantics expandsTo(Evaluation.Expansion steps) {
        return new Semantics(
                operands, result, scalar, horizontal, properties, undefinedWhere, domain, accuracy, errorBound, steps);
    }
}
