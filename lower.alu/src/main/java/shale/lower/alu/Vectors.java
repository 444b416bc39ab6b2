package shale.lower.alu;

import static shale.ir.api.opcode.Op.FABS;
import static shale.ir.api.opcode.Op.FADD;
import static shale.ir.api.opcode.Op.FDIV;
import static shale.ir.api.opcode.Op.FGE;
import static shale.ir.api.opcode.Op.FLT;
import static shale.ir.api.opcode.Op.FMUL;
import static shale.ir.api.opcode.Op.FNEG;
import static shale.ir.api.opcode.Op.IAND;

import shale.ir.api.Builder;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/** Takes operations on vectors apart into operations on their components. */
final class Vectors {
    private Vectors() {}

    static Value byComponent(Operation operation, Builder builder) {
        Value[] results = new Value[operation.width()];
        for (int i = 0; i < results.length; i++) {
            Value[] operands = operation.operands();
            for (int j = 0; j < operands.length; j++) {
                operands[j] = builder.component(operands[j], i);
            }
            results[i] = builder.op(operation.opcode(), operation.bitSize(), operands);
        }
        return builder.vector(results);
    }

    /** Applies one opcode to each pair of components that the first operand has, and joins the results in order. */
    static Value reduced(Operation operation, Op pair, Op join, Code code) {
        Value result = pairAt(0, operation, pair, code);
        for (int i = 1; i < operation.operand(0).width(); i++) {
            result = code.op(join, result, pairAt(i, operation, pair, code));
        }
        return result;
    }

    private static Value pairAt(int index, Operation operation, Op pair, Code code) {
        Value left = code.builder().component(operation.operand(0), index);
        return code.op(pair, operation.bitSize(), left, code.builder().component(operation.operand(1), index));
    }

    /** In a tie the later axis is the major one. A negative face mirrors one coordinate of its opposite. */
    static Value cubeCoordinates(Value direction, Code code) {
        Value[] axes = code.builder().components(direction);
        Value x = axes[0];
        Value y = axes[1];
        Value z = axes[2];
        Value yOverX = code.op(FGE, code.op(FABS, y), code.op(FABS, x));
        Value rival = code.select(yOverX, y, x);
        Value onZ = code.op(FGE, code.op(FABS, z), code.op(FABS, rival));
        Value major = code.select(onZ, z, rival);
        Value negative = code.withReal(FLT, major, 0);
        Value across = code.select(
                onZ, mirrored(negative, x, code), code.select(yOverX, x, mirrored(negative, code.op(FNEG, z), code)));
        Value down = code.select(
                code.op(IAND, yOverX, code.op(Op.INOT, onZ)), mirrored(negative, z, code), code.op(FNEG, y));
        return code.builder().vector(onFace(across, major, code), onFace(down, major, code));
    }

    private static Value mirrored(Value negative, Value value, Code code) {
        return code.select(negative, code.op(FNEG, value), value);
    }

    private static Value onFace(Value minor, Value major, Code code) {
        return code.withReal(FADD, code.withReal(FMUL, code.op(FDIV, minor, code.op(FABS, major)), 0.5), 0.5);
    }
}
