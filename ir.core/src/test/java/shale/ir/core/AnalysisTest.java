package shale.ir.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.Deref;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.Value;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.source.SourceFiles;
import shale.ir.api.type.BaseType;
import shale.ir.core.analysis.Alignment;
import shale.ir.core.analysis.Divergence;
import shale.ir.core.analysis.FloatRange;
import shale.ir.core.analysis.Interval;
import shale.ir.core.analysis.Ranges;
import shale.ir.core.store.TextForm;

class AnalysisTest {
    private static Shader parse(String body) {
        String text = """
                shader compute
                workgroup_size 64, 1, 1
                variable @data storage_buffer struct "D" {"a" uint32, "b" array[](float32x3) stride=12 offset=8, "m" matrix(2 float32x2 row_major) stride=16 offset=32} set=0 binding=0
                {
                %lane:32 = load_built_in built_in=local_invocation_id
                %group:32 = load_built_in built_in=workgroup_id
                %address:64 = u2u64 %group
                %buffer:32 = resource @data index=0
                %data = deref_variable @data %buffer
                """ + body.replace(";", "\n") + "\n}";
        return TextForm.parse("test.ir", text, OpcodeTable.BUILT_IN).get(0);
    }

    private static Value last(Shader shader) {
        Instruction last = shader.body().terminator().previous();
        return last instanceof Construct construct ? construct.results().get(0) : last;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            16 | 4 | %p = deref_cast %address uint32 align_mul=16 align_offset=4
            1  | 0 | %p = deref_cast %address uint32
            16 | 4 | %p = deref_cast %address struct "S" {"x" uint32 offset=20} align_mul=16; %q = deref_member %p, 0
            16 | 8 | %p = deref_cast %address array[9](uint32) stride=4 align_mul=16; %q = deref_element %p, 6
            4  | 0 | %p = deref_cast %address array[9](uint32) stride=4 align_mul=16; %q = deref_element %p, %lane
            16 | 4 | %p = deref_cast %address array[9](uint32) stride=4 align_mul=64; %i:32 = ishl %lane, 2; %j:32 = iadd %i, 1; %q = deref_element %p, %j
            8  | 4 | %p = deref_cast %address uint32 ptr_stride=24 align_mul=16 align_offset=4; %q = deref_step %p, %lane
            16 | 12 | %p = deref_cast %address uint32 ptr_stride=4 align_mul=16; %q = deref_step %p, -1
            32 | 8 | %p = deref_cast %address uint64 align_mul=32 align_offset=8; %q = deref_cast %p uint32 align_mul=4
            4  | 0 | %b = deref_member %data, 1; %q = deref_element %b, %lane
            16 | 4 | %m = deref_member %data, 2; %c = deref_element %m, 1; %q = deref_element %c, %lane
            """)
    void alignmentFollowsTheChain(int multiple, int offset, String body) {
        assertEquals(new Alignment(multiple, offset), Alignment.of((Deref) last(parse(body))));
    }

    @Test
    void differentlyAlignedCastsAreNotEquivalent() {
        Deref last = (Deref)
                last(
                        parse(
                                "%p = deref_cast %address uint32 align_mul=4; %q = deref_cast %address uint32 align_mul=16; %r = deref_cast %address uint32 align_mul=16"));
        assertTrue(last.isEquivalent(last.previous()));
        assertEquals(last.equivalenceHash(), last.previous().equivalenceHash());
        assertFalse(last.isEquivalent(last.previous().previous()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | %a:32 = iadd %group, 1
            true  | %a:32 = iadd %group, %lane
            false | %a:32 = read_first data=%lane
            true  | %a:32 = atomic_shared address=0 data=1 atomic=add
            false | %c:1 = i2b %group; %a:32 = if %c {; yield 1; } else {; yield 2; }
            true  | %c:1 = i2b %lane; %a:32 = if %c {; yield 1; } else {; yield 2; }
            false | %a:32 = loop (%i = 0) {; %c:1 = ieq %i, %group; if %c {; break %i; }; %j:32 = iadd %i, 1; continue %j; }
            true  | %a:32 = loop (%i = 0) {; %c:1 = ieq %i, %lane; if %c {; break %i; }; %j:32 = iadd %i, 1; continue %j; }
            true  | %c:1 = i2b %lane; %a:32 = loop {; if %c {; if true:1 {; break 1; }; }; break 2; }
            """)
    void divergenceFollowsDataAndControl(boolean divergent, String body) {
        Shader shader = parse(body);
        assertEquals(divergent, Divergence.of(shader).isDivergent(last(shader)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -5 | 247 | %a:32 = imul %lane, 4; %b:32 = iadd %a, -5
            0 | 255 | %a:32 = ushr %group, 24
            -2147483648 | 2147483647 | %a:32 = ishl %lane, 26
            0 | 12 | %a:32 = loop (%i = 0) {; %c:1 = ige %i, 10; if %c {; break %i; }; %j:32 = iadd %i, 3; continue %j; }
            -2147483648 | 2147483647 | %a:32 = loop (%i = 0) {; %c:1 = ige %i, %group; if %c {; break %i; }; %j:32 = iadd %i, 3; continue %j; }
            """)
    void integerRangesAreTight(long min, long max, String body) {
        assertEquals(new Interval(min, max), Ranges.signed(last(parse(body))));
    }

    /** Builds random expressions over an unknown, and holds each claim against the value for random unknowns. */
    @ParameterizedTest
    @ValueSource(ints = {16, 32, 64})
    void claimsHoldForRandomExpressions(int bitSize) {
        Random random = new Random(bitSize);
        List<Op> ops = Stream.of(Op.values()).filter(Op::isPerComponent).toList();
        for (int round = 0; round < 1500; round++) {
            Shader shader = new Shader(Stage.COMPUTE, new SourceFiles());
            Builder builder = new Builder(shader);
            Map<Value, Constant> known = new LinkedHashMap<>();
            for (int size : new int[] {1, 32, bitSize, bitSize}) {
                known.put(builder.emit(Intrinsic.of(IntrinsicOp.CLOCK), size, 1), interesting(shader, size, random));
            }
            for (int i = 0; i < 30; i++) {
                Op op = ops.get(random.nextInt(ops.size()));
                Value[] operands = op.semantics().operands().stream()
                        .map(type -> pick(builder, sizeFor(type, bitSize), known, random))
                        .toArray(Value[]::new);
                Value result = builder.op(op, sizeFor(op.result(), bitSize), operands);
                Constant actual = Operation.fold(
                        shader,
                        op,
                        result.bitSize(),
                        Stream.of(operands).map(known::get).toArray(Value[]::new));
                known.put(result, actual);
                checkClaims(result, actual);
            }
        }
    }

    private static int sizeFor(OperandType type, int bitSize) {
        return type.isFixed() ? type.sizes() : type.base() == BaseType.BOOL ? 1 : bitSize;
    }

    private static Value pick(Builder builder, int size, Map<Value, Constant> known, Random random) {
        List<Value> fitting =
                known.keySet().stream().filter(value -> value.bitSize() == size).toList();
        if (!fitting.isEmpty() && random.nextInt(3) > 0) {
            return fitting.get(Math.max(random.nextInt(fitting.size()), fitting.size() - 1 - random.nextInt(4)));
        }
        Constant constant = interesting(builder.shader(), size, random);
        known.put(constant, constant);
        return constant;
    }

    private static Constant interesting(Shader shader, int size, Random random) {
        double[] reals = {
            0, -0.0, 1, -1, 0.1, -2.5, 1e-7, 6e4, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
        };
        return shader.constant(
                size,
                size > 1 && random.nextBoolean()
                        ? Floats.bits(reals[random.nextInt(reals.length)], size)
                        : random.nextLong() >> random.nextInt(64));
    }

    private static void checkClaims(Value value, Constant actual) {
        Supplier<String> shown = () -> actual.bits() + " from\n" + TextForm.dump(value.shader());
        Interval range = Ranges.signed(value);
        assertTrue(range.min() <= actual.signed(0) && actual.signed(0) <= range.max(), shown);
        Alignment alignment = Alignment.ofInteger(value);
        assertEquals(alignment.offset(), actual.bits() & (alignment.multiple() - 1), shown);
        if (value.bitSize() > 1) {
            FloatRange reals = FloatRange.of(value);
            double real = actual.real(0);
            assertTrue(
                    Double.isNaN(real)
                            ? reals.mayBeNaN()
                            : reals.min() <= real && real <= reals.max() && (!reals.whole() || real == Math.rint(real)),
                    shown);
        }
    }
}
