package shale.sim.core.interpreter;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shale.ir.api.Shader;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.core.store.TextForm;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.SimulationException;
import shale.sim.core.SimulationException.Reason;

/** Each kernel runs in two waves, the second partly filled. It has its index in {@code %0} and leaves {@code %99}. */
class InterpreterTest {
    private static final int INVOCATIONS = 100;

    private static final String KERNEL = """
            shader compute
            workgroup_size 100, 1, 1
            shared_bytes 400
            variable @data storage_buffer struct "Data" {"words" array[](uint32) stride=4} set=0 binding=0
            variable @other storage_buffer struct "Other" {"word" uint32} set=0 binding=1
            variable @own local array[4](uint32)
            {
              %%0:32 = load_built_in built_in=local_invocation_id
              %%90:32 = resource @data index=0
            %s
              %%91:32 = imul %%0, 4
              store_buffer resource=%%90 address=%%91 data=%%99 align_mul=4
            }
            """;

    private final Device device = new Device(100_000);
    private final Buffer data = device.bindBuffer(new Binding(0, 0, 0), new byte[4 * INVOCATIONS]);

    @Test
    void eachLaneLeavesALoopWithItsOwnValues() {
        expect(index -> index * (index - 1) / 2, """
                %99:32 = loop (%1 = 0:32, %2 = 0:32) {
                  %3:1 = uge %1, %0
                  if %3 {
                    break %2
                  }
                  %4:32 = iadd %2, %1
                  %5:32 = iadd %1, 1
                  continue %5, %4
                }
                """);
    }

    @Test
    void loopParametersAreSetTogether() {
        expect(index -> index % 2 == 0 ? 7 : 9, """
                %99:32 = loop (%1 = 0:32, %2 = 7:32, %3 = 9:32) {
                  %4:1 = uge %1, %0
                  if %4 {
                    break %2
                  }
                  %5:32 = iadd %1, 1
                  continue %5, %3, %2
                }
                """);
    }

    @Test
    void uniformValuesOfDivergentBranchesMerge() {
        expect(index -> index < 10 ? 3 : 5, """
                %1:32 = ult %0, 10
                %99:32 = if %1 {
                  yield 3:32
                } else {
                  yield 5:32
                }
                """);
    }

    @Test
    void aBarrierWaitsForTheOtherWave() {
        expect(index -> INVOCATIONS - 1 - index, """
                %1:32 = imul %0, 4
                store_shared address=%1 data=%0 align_mul=4
                barrier execution_scope=workgroup memory_scope=workgroup spaces=shared
                %2:32 = isub 396, %1
                %99:32 = load_shared address=%2 align_mul=4
                """);
    }

    @Test
    void aScanCountsOnlyActiveLanesOfItsWave() {
        expect(index -> index % 2 * (index % 64 / 2), """
                %1:32 = iand %0, 1
                %2:1 = ine %1, 0
                %99:32 = if %2 {
                  %3:32 = exclusive_scan data=1:32 operation=iadd
                  yield %3
                } else {
                  yield 0:32
                }
                """);
    }

    @Test
    void aClusterIsReducedByItself() {
        expect(index -> index | 3, "%99:32 = reduce data=%0 operation=umax cluster=4");
    }

    @Test
    void atomicsTakeTurns() {
        expect(index -> index, "%99:32 = atomic_shared address=0 data=1:32 atomic=add align_mul=4");
    }

    @Test
    void localsArePrivateAndReadAsZeroOutsideTheirBounds() {
        expect(index -> index == 2 ? 2 : 0, """
                %1 = deref_variable @own
                %2 = deref_element %1, 2:32
                store_deref deref=%2 data=%0 write_mask=1
                %3 = deref_element %1, %0
                %99:32 = load_deref deref=%3
                """);
    }

    @Test
    void anUnsizedArrayIsAsLongAsItsBuffer() {
        expect(index -> INVOCATIONS, """
                %1 = deref_variable @data %90
                %2 = deref_member %1, 0
                %99:32 = array_length deref=%2
                """);
    }

    @Test
    void anEndlessLoopMeetsTheStepLimit() {
        assertEquals(
                Reason.STEP_LIMIT,
                fault("loop {\n continue\n }\n %99:32 = iadd %0, 0").reason());
    }

    @Test
    void anUnboundBufferIsNamed() {
        SimulationException fault = fault("""
                %1:32 = resource @other index=0
                %99:32 = load_buffer resource=%1 address=0 align_mul=4
                """);
        assertEquals(Reason.INPUT, fault.reason());
        assertTrue(fault.getMessage().contains("buffer at 0:1"), fault.getMessage());
    }

    @Test
    void anAddressInNoBufferIsAFault() {
        assertEquals(
                Reason.INPUT,
                fault("%99:32 = load_global address=16:64 align_mul=4").reason());
    }

    private SimulationException fault(String body) {
        return assertThrows(SimulationException.class, () -> run(body));
    }

    private void expect(IntUnaryOperator expected, String body) {
        run(body);
        assertArrayEquals(
                IntStream.range(0, INVOCATIONS).map(expected).toArray(),
                IntStream.range(0, INVOCATIONS)
                        .map(index -> (int) data.load(4L * index, 4))
                        .toArray());
    }

    private void run(String body) {
        Shader shader = TextForm.parse("kernel.ir", KERNEL.formatted(body), OpcodeTable.BUILT_IN)
                .get(0);
        new InterpretedStage(shader).dispatch(device, 1, 1, 1);
    }
}
