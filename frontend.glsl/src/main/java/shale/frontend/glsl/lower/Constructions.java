package shale.frontend.glsl.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Reference;
import shale.frontend.glsl.type.Scalar;
import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;

/** Constructors and conversions. */
record Constructions(Builder builder) {
    Datum construct(Expression.Construction construction, List<Datum> arguments) {
        GlslType type = construction.type();
        GlslType first = construction.arguments().get(0).type();
        if (type instanceof Opaque) {
            return new Datum.Sampled(descriptors(arguments.get(0)), descriptors(arguments.get(1)));
        }
        if (type instanceof Reference || first instanceof Reference) {
            Value bits = arguments.get(0).value();
            return new Datum.Plain(builder.bitcast(bits, type instanceof Numeric numeric ? numeric.bitSize() : 64));
        }
        if (!(type instanceof Numeric numeric)) {
            return new Datum.Parts(arguments);
        }
        Numeric source = (Numeric) first;
        if (arguments.size() == 1
                && (source.hasShapeOf(numeric) || source.isScalar() || (source.isMatrix() && numeric.isMatrix()))) {
            return reshape(convert(arguments.get(0), source.scalar(), numeric.scalar()), source, numeric);
        }
        List<Value> scalars = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Scalar from = ((Numeric) construction.arguments().get(i).type()).scalar();
            convert(arguments.get(i), from, numeric.scalar())
                    .forEach(column -> scalars.addAll(List.of(builder.components(column))));
        }
        return columns(numeric, (column, row) -> scalars.get(column * numeric.rows() + row));
    }

    static Place.Descriptors descriptors(Datum opaque) {
        return (Place.Descriptors) ((Datum.Located) opaque).place();
    }

    private Datum reshape(Datum value, Numeric from, Numeric to) {
        if (from.hasShapeOf(to)) {
            return value;
        }
        if (!to.isMatrix()) {
            return new Datum.Plain(builder.splat(value.value(), to.rows()));
        }
        Value[] given = value.columns();
        return columns(to, (column, row) -> {
            if (from.isScalar() ? column == row : column < from.columns() && row < from.rows()) {
                return from.isScalar() ? given[0] : builder.component(given[column], row);
            }
            return builder.shader().constant(to.bitSize(), Floats.bits(column == row ? 1 : 0, to.bitSize()));
        });
    }

    private interface Scalars {
        Value at(int column, int row);
    }

    private Datum columns(Numeric type, Scalars scalars) {
        Value[] columns = new Value[type.columns()];
        for (int i = 0; i < columns.length; i++) {
            int column = i;
            Value[] components = new Value[type.rows()];
            Arrays.setAll(components, row -> scalars.at(column, row));
            columns[i] = builder.vector(components);
        }
        return Datum.ofColumns(columns);
    }

    Datum convert(Datum value, Scalar from, Scalar to) {
        if (from == to || (from.isInteger() && to.isInteger() && from.bitSize() == to.bitSize())) {
            return value;
        }
        Op op = switch (to.base()) {
            case BOOL -> from.isFloat() ? Op.F2B : Op.I2B;
            case FLOAT -> from == Scalar.BOOL ? Op.B2F : Arithmetic.pick(from, Op.F2F, Op.I2F, Op.U2F);
            case INT, UINT ->
                from == Scalar.BOOL ? Op.B2I : Arithmetic.pick(from, to.isSigned() ? Op.F2I : Op.F2U, Op.I2I, Op.U2U);
        };
        return value.zip(value, (column, same) -> builder.op(op, to.bitSize(), column));
    }
}
