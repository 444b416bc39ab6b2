package shale.frontend.glsl.lower;

import shale.frontend.glsl.builtin.VectorFunction;
import shale.frontend.glsl.tree.Operator;
import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.core.library.Geometry;
import shale.ir.core.library.Matrices;

/** The geometric, matrix and relational functions. */
record VectorFunctions(BuiltInCall call) {
    Datum lower(VectorFunction function) {
        Builder builder = call.builder();
        Datum first = call.arguments().get(0);
        return switch (function) {
            case MATRIX_COMP_MULT -> first.zip(call.arguments().get(1), (a, b) -> builder.op(Op.FMUL, a, b));
            case OUTER_PRODUCT -> Datum.ofColumns(Matrices.outerProduct(builder, call.value(0), call.value(1)));
            case TRANSPOSE -> Datum.ofColumns(Matrices.transpose(builder, first.columns()));
            case INVERSE -> Datum.ofColumns(Matrices.inverse(builder, first.columns()));
            case DETERMINANT -> new Datum.Plain(Matrices.determinant(builder, first.columns()));
            default -> new Datum.Plain(ofVectors(function, builder, call.values()));
        };
    }

    private Value ofVectors(VectorFunction function, Builder builder, Value[] x) {
        return switch (function) {
            case LENGTH -> Geometry.length(builder, x[0]);
            case DISTANCE -> Geometry.distance(builder, x[0], x[1]);
            case DOT -> Geometry.dot(builder, x[0], x[1]);
            case CROSS -> Geometry.cross(builder, x[0], x[1]);
            case NORMALIZE -> Geometry.normalize(builder, x[0]);
            case FACEFORWARD -> Geometry.faceForward(builder, x[0], x[1], x[2]);
            case REFLECT -> Geometry.reflect(builder, x[0], x[1]);
            case REFRACT -> Geometry.refract(builder, x[0], x[1], x[2]);
            case CUBE_FACE_INDEX -> builder.op(Op.CUBE_FACE_INDEX, x);
            case CUBE_FACE_COORD -> builder.op(Op.CUBE_FACE_COORD, x);
            case LESS_THAN -> compare(Operator.LESS);
            case LESS_THAN_EQUAL -> compare(Operator.LESS_EQUAL);
            case GREATER_THAN -> compare(Operator.GREATER);
            case GREATER_THAN_EQUAL -> compare(Operator.GREATER_EQUAL);
            case EQUAL -> compare(Operator.EQUAL);
            case NOT_EQUAL -> compare(Operator.NOT_EQUAL);
            case ANY -> builder.op(Op.BANY_INEQUAL, x[0], builder.integerLike(x[0], 0));
            case ALL -> builder.op(Op.BALL_IEQUAL, x[0], builder.integerLike(x[0], -1));
            default -> builder.op(Op.INOT, x);
        };
    }

    private Value compare(Operator operator) {
        return new Arithmetic(call.builder()).apply(operator, call.scalar(0), call.value(0), call.value(1));
    }
}
