package shale.opt.flow;

import shale.ir.api.Attribute;
import shale.ir.api.Constant;
import shale.ir.api.Effect;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Operation;
import shale.ir.api.Placement;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.api.Swizzle;

/** Says what may run in lanes, and at times, in which the source did not run it. */
final class Speculation {
    private Speculation() {}

    /** Whether running an instruction needlessly can neither fault nor change anything, and takes little time. */
    static boolean isSafe(Instruction instruction) {
        if (!(instruction instanceof Intrinsic intrinsic)) {
            return instruction instanceof Operation || instruction instanceof Swizzle;
        }
        return switch (intrinsic.op()) {
            case LOAD_BUILT_IN, LOAD_INPUT -> true;
            case RESOURCE -> isDeclared(intrinsic);
            case LOAD_PUSH_CONSTANT, LOAD_CONSTANT -> isInBounds(intrinsic);
            case LOAD_BUFFER ->
                intrinsic.space() == Space.UNIFORM_BUFFER
                        && intrinsic.effect() == Effect.NONE
                        && isInBounds(intrinsic)
                        && isDeclared((Intrinsic) intrinsic.operand(Role.RESOURCE));
            default -> false;
        };
    }

    /** The elements of an array of descriptors need not all be bound. */
    private static boolean isDeclared(Intrinsic resource) {
        return resource.operand(Role.INDEX) instanceof Constant index
                && index.isAll(0)
                && resource.variable().placement() instanceof Placement.Descriptor descriptor
                && descriptor.count() == 1;
    }

    private static boolean isInBounds(Intrinsic load) {
        return load.operand(Role.ADDRESS) instanceof Constant address
                && address.bits() + (long) load.width() * load.bitSize() / Byte.SIZE <= load.get(Attribute.EXTENT);
    }
}
