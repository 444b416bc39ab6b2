package shale.lower.alu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.FloatMode;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.opcode.Rounding;
import shale.ir.api.service.Target;
import shale.ir.api.type.BaseType;

/** Lowers every opcode at every size for every machine, and compares the result with the opcode's evaluation. */
class EveryOpcodeTest {
    private static final FloatMode TRUNCATING = new FloatMode(Rounding.TOWARD_ZERO, true, true);
    private static final FloatModes TOWARD_ZERO = new FloatModes(TRUNCATING, TRUNCATING, TRUNCATING);
    private static final List<Op> TRANSCENDENTAL = List.of(Op.FEXP2, Op.FLOG2, Op.FPOW, Op.FSIN, Op.FCOS);
    private static final int SCALE = Boolean.getBoolean("shale.whole") ? 100 : 1;

    private final Samples samples = new Samples();

    private record Case(Op op, Arithmetic math, Target target) {}

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VEC")
    void lowersToTheSameResult(Op op) {
        boolean real = op.result().base() == BaseType.FLOAT || op.operand(0).base() == BaseType.FLOAT;
        for (Machine machine : Machine.values()) {
            for (FloatModes modes : real ? List.of(FloatModes.DEFAULT, TOWARD_ZERO) : List.of(FloatModes.DEFAULT)) {
                for (Case one : cases(op, modes, machine.target())) {
                    int count = SCALE * (modes.equals(TOWARD_ZERO) ? 30 : 120);
                    check(one, 1, false, count);
                    check(one, 2, true, count / 10);
                }
            }
        }
    }

    private static List<Case> cases(Op op, FloatModes modes, Target target) {
        List<Case> cases = new ArrayList<>();
        for (int size : sizes(op.operand(op.sizingOperand()))) {
            for (int resultSize : op.result().tied() ? new int[] {size} : sizes(op.result())) {
                // No source language has these for doubles, so nothing lowers them.
                if (size < 64 || !TRANSCENDENTAL.contains(op) || target.isNative(Op.FEXP2, size, size)) {
                    cases.add(new Case(op, new Arithmetic(size, resultSize, modes), target));
                }
            }
        }
        return cases;
    }

    private static int[] sizes(OperandType type) {
        return IntStream.of(1, 8, 16, 32, 64).filter(type::allows).toArray();
    }

    /** When optimizing, the last of several operands is a constant. */
    private void check(Case one, int width, boolean optimizing, int count) {
        Op op = one.op();
        Trial trial = new Trial(one.math().modes());
        if (op.result().base() == BaseType.BOOL) {
            trial.shader.setBooleanSize(one.math().resultSize());
        }
        Value[] operands = new Value[op.semantics().operands().size()];
        long[][] bits = new long[operands.length][];
        int unknowns = optimizing ? Math.max(1, operands.length - 1) : operands.length;
        for (int i = 0; i < operands.length; i++) {
            OperandType type = op.operand(i);
            int size = type.tied() || i == op.sizingOperand() ? one.math().size() : sizes(type)[0];
            int components = type.width() > 0 ? type.width() : type.width() < 0 ? 4 * width : width;
            bits[i] = draw(op, i, size, components);
            operands[i] = i < unknowns ? trial.input(size, components) : trial.shader.constant(size, bits[i]);
        }
        trial.builder.setFlags(Operation.EXACT);
        trial.lower(trial.builder.op(op, one.math().resultSize(), operands), one.target(), optimizing);
        for (int sample = 0; sample < count; sample++) {
            for (int i = 0; i < unknowns; i++) {
                boolean repeats = i > 0 && sample % 8 == 0 && op.operand(i).equals(op.operand(0));
                bits[i] = repeats ? bits[0] : draw(op, i, operands[i].bitSize(), operands[i].width());
            }
            trial.expect(
                    op,
                    one.math(),
                    bits,
                    Arrays.stream(bits).flatMapToLong(Arrays::stream).toArray());
        }
    }

    private long[] draw(Op op, int operand, int size, int width) {
        long[] components = new long[width];
        Arrays.setAll(
                components,
                i -> op == Op.CUBE_FACE_COORD
                        ? samples.moderate(size)
                        : samples.next(op.operand(operand).base(), size));
        return components;
    }
}
