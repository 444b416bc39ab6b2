package shale.frontend.glsl.tree;

import org.jspecify.annotations.Nullable;
import shale.ir.api.type.SpecExpression;

/** Computes constant expressions. It is given to the checker so that arithmetic is written only once, in lowering. */
public interface ConstantEvaluator {
    /** The bits of each scalar of a constant expression, in the order of members, elements, columns and components. */
    long[] evaluate(Expression constant);

    /** An integer scalar that depends on specialization constants, in 32 bits; null if the IR cannot express it. */
    @Nullable
    SpecExpression symbolic(Expression specialized);
}
