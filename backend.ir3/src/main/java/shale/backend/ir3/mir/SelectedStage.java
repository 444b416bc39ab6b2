package shale.backend.ir3.mir;

import java.util.List;
import java.util.Map;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Value;
import shale.isa.ir3.abi.Launch;

/**
 * What instruction selection hands on: a program, and the parts of its launch that allocation does not change.
 *
 * @param inputs for each value that arrives in registers, what its components are
 * @param fixedInputs those that arrive in constants or shared registers
 * @param outputs the same for each operand of {@code end}
 */
public record SelectedStage(
        Program program,
        Map<Value, List<Launch.Signal>> inputs,
        List<Launch.Input> fixedInputs,
        List<List<Launch.Signal>> outputs,
        List<Launch.Signal> varyings,
        Map<Integer, Integer> immediates,
        List<Launch.PushRange> pushConstants,
        List<Launch.DescriptorRange> descriptors,
        boolean hasBarrier) {}
