package shale.lower.alu;

import static org.junit.jupiter.api.Assertions.fail;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Instruction;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.SpecValue;
import shale.ir.api.Stage;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Step;
import shale.ir.api.service.Target;
import shale.ir.api.source.SourceFiles;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.SpecExpression;
import shale.ir.testing.PassFixture;
import shale.lower.alu.soft.DoubleLowering;
import shale.opt.algebraic.AlgebraicRules;
import shale.opt.algebraic.RuleLoader;
import shale.opt.scalar.Folding;
import shale.opt.scalar.ValueNumbering;
import shale.opt.scalar.Worklist;

/** One operation on unknown inputs, which is lowered and then run beside its opcode's evaluation. */
final class Trial {
    private static final List<Step> LOWERINGS = List.of(
            new DivisionLowering(),
            new Int64Lowering(),
            new NarrowLowering(),
            new DoubleLowering(),
            new ConversionLowering(),
            new AluLowering(new RuleLoader()));
    private static final List<Step> TIDYING = List.of(new Folding(), new AlgebraicRules(), new ValueNumbering());

    final Shader shader = new Shader(Stage.COMPUTE, new SourceFiles());
    final Builder builder = new Builder(shader);
    private int inputCount;
    private int reciprocalError;
    private Instruction result;

    Trial(FloatModes modes) {
        shader.setFloatModes(modes);
    }

    /** A new value, whose components are the next inputs of {@link #run}. */
    Value input(int size, int width) {
        Value[] components = new Value[width];
        Arrays.setAll(
                components,
                i -> builder.specValue(new SpecExpression.Parameter(inputCount++, "", BaseType.UINT, size, 0)));
        return builder.vector(components);
    }

    void lower(Value value, Target target, boolean optimizing) {
        result = builder.insert(
                new Swizzle(shader, value, IntStream.range(0, value.width()).toArray()));
        List<Step> steps = new ArrayList<>(optimizing ? TIDYING : List.of());
        steps.addAll(LOWERINGS);
        for (Phase phase : List.of(Phase.LOWER, Phase.LATE)) {
            if (phase == Phase.LATE) {
                steps.add(new NativeCheck());
            }
            new PassFixture(steps.toArray(Step[]::new))
                    .with(target)
                    .with(new Worklist())
                    .in(phase)
                    .run(List.of(shader));
        }
    }

    /** Removes the operations that the result does not need, and counts the rest. */
    int liveOperations() {
        int count = 0;
        Instruction instruction = result.previous();
        while (instruction != null) {
            Instruction previous = instruction.previous();
            if (!instruction.isUsed()) {
                instruction.remove();
            } else if (instruction instanceof Operation) {
                count++;
            }
            instruction = previous;
        }
        return count;
    }

    /** Makes {@code frcp} and {@code frsq} err by some units in the last place, as hardware may. */
    void skewReciprocals(int units) {
        reciprocalError = units;
    }

    long[] run(long... inputs) {
        long[][] values = new long[shader.valueCount()][];
        for (Instruction instruction : shader.body()) {
            long[][] operands = new long[instruction.operandCount()][];
            Arrays.setAll(
                    operands,
                    i -> instruction.operand(i) instanceof Constant constant
                            ? constant.components()
                            : values[instruction.operand(i).id()]);
            if (instruction instanceof Operation operation) {
                values[instruction.id()] = evaluate(operation, operands);
            } else if (instruction instanceof Swizzle swizzle) {
                values[instruction.id()] = Arrays.stream(swizzle.components())
                        .mapToLong(i -> operands[0][i])
                        .toArray();
            } else if (instruction instanceof SpecValue input) {
                values[instruction.id()] = new long[] {inputs[((SpecExpression.Parameter) input.expression()).id()]};
            }
        }
        return values[result.id()];
    }

    /** Where a result is undefined it is garbage, so that a lowering cannot lean on what the table happens to give. */
    private long[] evaluate(Operation operation, long[][] operands) {
        long[] bits = operation.opcode().evaluate(operation.arithmetic(), operands);
        if (!isDefined(operation.opcode(), operation.arithmetic(), operands, 0)) {
            bits[0] = Bits.truncate(0x5a5a5a5a5a5a5a5aL, operation.bitSize());
        } else if (operation.is(Op.FRCP) || operation.is(Op.FRSQ)) {
            bits[0] += reciprocalError;
        }
        return bits;
    }

    /** Runs the lowered code, and fails unless it gives what an opcode does for the operands. */
    void expect(Opcode opcode, Arithmetic math, long[][] operands, long... inputs) {
        long[] expected = opcode.evaluate(math, operands);
        for (int i = 0; i < expected.length; i++) {
            if (!isDefined(opcode, math, operands, i)) {
                return;
            }
        }
        long[] actual = run(inputs);
        for (int i = 0; i < expected.length; i++) {
            if (expected[i] != actual[i] && !isClose(opcode, math, operands, i, expected[i], actual[i])) {
                fail(String.format(
                        "%s from %d to %d bits (%s) of %s gives %x, not %x",
                        opcode,
                        math.size(),
                        math.resultSize(),
                        math.modes().single().rounding(),
                        Arrays.stream(operands)
                                .flatMapToLong(Arrays::stream)
                                .mapToObj(Long::toHexString)
                                .toList(),
                        actual[i],
                        expected[i]));
            }
        }
    }

    private static boolean isDefined(Opcode opcode, Arithmetic math, long[][] operands, int component) {
        long[] scalars = new long[4];
        for (int i = 0; opcode.isPerComponent() && i < operands.length; i++) {
            scalars[i] = operands[i][component];
        }
        return opcode.isDefined(math, scalars[0], scalars[1], scalars[2], scalars[3]);
    }

    private static boolean isClose(
            Opcode opcode, Arithmetic math, long[][] operands, int i, long expected, long actual) {
        if (opcode.result().base() != BaseType.FLOAT) {
            return false;
        }
        // The table flushes this one's denormals. Its lowering leaves that to the hardware's multiplier.
        if (opcode == Op.LDEXP && math.flushed(actual) == expected) {
            return true;
        }
        int size = math.resultSize();
        double wanted = Floats.value(expected, size);
        double got = Floats.value(actual, size);
        if (Double.isNaN(wanted) || Double.isNaN(got)) {
            return Double.isNaN(wanted) && Double.isNaN(got);
        }
        int at = opcode.isPerComponent() ? i : 0;
        double allowed = opcode.allowedError(math, expected, operands[0][at], operands[operands.length - 1][at]);
        double largest = Floats.value(Floats.bits(Double.POSITIVE_INFINITY, size) - 1, size);
        return allowed > 0 && Math.abs(clamp(wanted, largest) - clamp(got, largest)) <= allowed;
    }

    private static double clamp(double value, double limit) {
        return Math.max(-limit, Math.min(limit, value));
    }
}
