package shale.ir.api.opcode;

import shale.ir.api.Builder;
import shale.ir.api.Value;

/** The forms that an opcode's meaning can be written in. See {@link Arithmetic} for how bits are passed. */
public final class Evaluation {
    private Evaluation() {}

    /** One component of the result from the same component of up to four operands. */
    @FunctionalInterface
    public interface Scalar {
        long apply(Arithmetic math, long a, long b, long c, long d);
    }

    /** A {@link Scalar} of one operand. */
    @FunctionalInterface
    public interface Unary extends Scalar {
        long of(Arithmetic math, long a);

        @Override
        default long apply(Arithmetic math, long a, long b, long c, long d) {
            return of(math, a);
        }
    }

    /** A {@link Scalar} of two operands. */
    @FunctionalInterface
    public interface Binary extends Scalar {
        long of(Arithmetic math, long a, long b);

        @Override
        default long apply(Arithmetic math, long a, long b, long c, long d) {
            return of(math, a, b);
        }
    }

    /** A {@link Scalar} of three operands. */
    @FunctionalInterface
    public interface Ternary extends Scalar {
        long of(Arithmetic math, long a, long b, long c);

        @Override
        default long apply(Arithmetic math, long a, long b, long c, long d) {
            return of(math, a, b, c);
        }
    }

    /** All of the result from all components of the operands. */
    @FunctionalInterface
    public interface Horizontal {
        long[] apply(Arithmetic math, long[][] operands);
    }

    /** Whether the result is defined for one component of up to four operands. */
    @FunctionalInterface
    public interface Domain {
        boolean contains(Arithmetic math, long a, long b, long c, long d);
    }

    /** How far an implementation's float result may be from the evaluated one, given the first two operands. */
    @FunctionalInterface
    public interface ErrorBound {
        double of(Arithmetic math, double result, double a, double b);
    }

    /** Builds an opcode from other opcodes. */
    @FunctionalInterface
    public interface Expansion {
        Value build(Builder builder, int resultSize, Value[] operands);
    }
}
