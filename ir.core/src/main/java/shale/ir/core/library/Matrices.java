package shale.ir.core.library;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/** Linear algebra on matrices, each of which is an array of its columns. */
public final class Matrices {
    private Matrices() {}

    public static Value timesVector(Builder builder, Value[] matrix, Value vector) {
        Value sum = builder.op(Op.FMUL, matrix[0], builder.component(vector, 0));
        for (int i = 1; i < matrix.length; i++) {
            sum = builder.op(Op.FADD, sum, builder.op(Op.FMUL, matrix[i], builder.component(vector, i)));
        }
        return sum;
    }

    public static Value vectorTimes(Builder builder, Value vector, Value[] matrix) {
        return builder.vector(each(matrix.length, column -> Geometry.dot(builder, vector, matrix[column])));
    }

    public static Value[] product(Builder builder, Value[] left, Value[] right) {
        return each(right.length, column -> timesVector(builder, left, right[column]));
    }

    public static Value[] outerProduct(Builder builder, Value column, Value row) {
        return each(row.width(), index -> builder.op(Op.FMUL, column, builder.component(row, index)));
    }

    public static Value[] transpose(Builder builder, Value[] matrix) {
        return each(
                matrix[0].width(),
                row -> builder.vector(each(matrix.length, column -> builder.component(matrix[column], row))));
    }

    public static Value determinant(Builder builder, Value[] matrix) {
        int all = (1 << matrix.length) - 1;
        return new Minors(builder, matrix).of(all, all);
    }

    /** The adjugate over the determinant. */
    public static Value[] inverse(Builder builder, Value[] matrix) {
        int all = (1 << matrix.length) - 1;
        Minors minors = new Minors(builder, matrix);
        Value determinant = minors.of(all, all);
        return each(matrix.length, column -> {
            Value[] cofactors = each(matrix.length, row -> {
                Value minor = minors.of(all & ~(1 << row), all & ~(1 << column));
                return (row + column) % 2 == 0 ? minor : builder.op(Op.FNEG, minor);
            });
            return builder.op(Op.FDIV, builder.vector(cofactors), determinant);
        });
    }

    private static Value[] each(int count, IntFunction<Value> element) {
        Value[] values = new Value[count];
        Arrays.setAll(values, element);
        return values;
    }

    /** The determinants of a matrix's square parts, each built once. */
    private static final class Minors {
        private final Builder builder;
        private final Value[] matrix;
        private final @Nullable Value[] known = new Value[1 << 8];

        Minors(Builder builder, Value[] matrix) {
            this.builder = builder;
            this.matrix = matrix;
        }

        /** Takes sets of columns and of rows as masks, and expands along the first column. */
        Value of(int columns, int rows) {
            Value sum = known[columns << 4 | rows];
            if (sum != null) {
                return sum;
            }
            sum = term(columns, rows, Integer.lowestOneBit(rows));
            boolean subtract = true;
            for (int rest = rows & (rows - 1); rest != 0; rest &= rest - 1) {
                sum = builder.op(subtract ? Op.FSUB : Op.FADD, sum, term(columns, rows, Integer.lowestOneBit(rest)));
                subtract = !subtract;
            }
            known[columns << 4 | rows] = sum;
            return sum;
        }

        private Value term(int columns, int rows, int row) {
            Value element = builder.component(
                    matrix[Integer.numberOfTrailingZeros(columns)], Integer.numberOfTrailingZeros(row));
            return rows == row ? element : builder.op(Op.FMUL, element, of(columns & (columns - 1), rows & ~row));
        }
    }
}
