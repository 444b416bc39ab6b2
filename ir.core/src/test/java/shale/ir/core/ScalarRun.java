package shale.ir.core;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import shale.ir.api.Attribute;
import shale.ir.api.Block;
import shale.ir.api.Constant;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Undefined;
import shale.ir.api.Value;

/** Runs one invocation of a shader that has only scalar operations, inputs and outputs. */
final class ScalarRun {
    private final Map<Value, Long> values = new HashMap<>();
    private final int[] slots;

    private ScalarRun(int[] inputs) {
        slots = inputs.clone();
    }

    static int[] of(Shader shader, int[] inputs) {
        ScalarRun run = new ScalarRun(inputs);
        run.run(shader.body());
        return run.slots;
    }

    private Jump run(Block block) {
        for (Instruction instruction : block) {
            if (instruction instanceof Operation operation) {
                long[][] operands = Stream.of(operation.operands())
                        .map(operand -> new long[] {bits(operand)})
                        .toArray(long[][]::new);
                values.put(operation, operation.opcode().evaluate(operation.arithmetic(), operands)[0]);
            } else if (instruction instanceof Intrinsic intrinsic) {
                int location = intrinsic.get(Attribute.LOCATION);
                if (intrinsic.has(Role.DATA)) {
                    slots[location] = (int) bits(intrinsic.operand(Role.DATA));
                }
                values.put(intrinsic, Integer.toUnsignedLong(slots[location]));
            } else if (instruction instanceof If branch) {
                Jump exit = run(bits(branch.condition()) != 0 ? branch.thenBlock() : branch.elseBlock());
                if (exit.kind() == Jump.Kind.BREAK) {
                    return exit;
                }
            } else if (instruction instanceof Loop loop) {
                set(loop, loop.parameters());
                Jump exit;
                do {
                    exit = run(loop.body());
                } while (exit.kind() == Jump.Kind.CONTINUE);
            }
        }
        set(block.terminator(), block.terminator().phis());
        return block.terminator();
    }

    private void set(Instruction source, List<Phi> phis) {
        long[] incoming = Stream.of(source.operands()).mapToLong(this::bits).toArray();
        phis.forEach(phi -> values.put(phi, incoming[phi.index()]));
    }

    private long bits(Value value) {
        if (value instanceof Undefined) {
            return 0xbad;
        }
        return value instanceof Constant constant ? constant.bits() : values.get(value);
    }
}
