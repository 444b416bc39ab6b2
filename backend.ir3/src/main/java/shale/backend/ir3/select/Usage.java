package shale.backend.ir3.select;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.Loop;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.isa.ir3.abi.Chip;

/** What a shader asks of its launch, which must be known before its first instruction is selected. */
final class Usage {
    private final List<Intrinsic> inputs = new ArrayList<>();
    private final Set<Intrinsic> terminationsBeforeLoops = new HashSet<>();
    private final List<Intrinsic> laterTerminations = new ArrayList<>();
    private int pushBytes;
    private boolean hasBarrier;
    private boolean asksForHelpers;

    private Usage() {}

    static Usage of(Shader shader) {
        Usage usage = new Usage();
        shader.body().walk(instruction -> {
            if (instruction instanceof Intrinsic intrinsic) {
                usage.add(intrinsic);
            } else if (instruction instanceof Loop) {
                usage.terminationsBeforeLoops.addAll(usage.laterTerminations);
                usage.laterTerminations.clear();
            }
        });
        return usage;
    }

    private void add(Intrinsic intrinsic) {
        switch (intrinsic.op()) {
            case LOAD_INPUT, INTERPOLATE_INPUT, LOAD_BUILT_IN -> inputs.add(intrinsic);
            case LOAD_PUSH_CONSTANT -> addPushConstant(intrinsic);
            case BARRIER -> hasBarrier |= MemoryAccesses.waitsForWorkgroup(intrinsic);
            case TERMINATE -> laterTerminations.add(intrinsic);
            case IS_HELPER -> asksForHelpers = true;
            default -> {}
        }
    }

    private void addPushConstant(Intrinsic load) {
        long end = load.operand(Role.ADDRESS) instanceof Constant address
                ? address.bits() + (long) load.width() * load.bitSize() / Byte.SIZE
                : Chip.PUSH_CONSTANT_BYTES;
        if (end > Chip.PUSH_CONSTANT_BYTES) {
            throw load.error("push constants are limited to " + Chip.PUSH_CONSTANT_BYTES + " bytes");
        }
        pushBytes = Math.max(pushBytes, (int) end);
    }

    /** The loads of inputs and built-ins, in program order. */
    List<Intrinsic> inputs() {
        return inputs;
    }

    static boolean loads(Intrinsic input, BuiltIn builtIn) {
        return input.op().has(Attribute.BUILT_IN) && input.get(Attribute.BUILT_IN) == builtIn.ordinal();
    }

    boolean comesBeforeLoop(Intrinsic termination) {
        return terminationsBeforeLoops.contains(termination);
    }

    int pushWords() {
        return (pushBytes + Integer.BYTES - 1) / Integer.BYTES;
    }

    boolean hasBarrier() {
        return hasBarrier;
    }

    boolean asksForHelpers() {
        return asksForHelpers;
    }
}
