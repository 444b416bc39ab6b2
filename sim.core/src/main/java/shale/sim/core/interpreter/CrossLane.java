package shale.sim.core.interpreter;

import java.util.function.IntUnaryOperator;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.sim.core.Executable;

/** Executes one intrinsic that reads other lanes: a derivative or a subgroup operation. */
record CrossLane(Wave wave, Intrinsic intrinsic) {
    private static final int QUAD = 3;

    /** Takes the difference between the lanes of a quad whose indices differ in the bit {@code axis}. */
    void derive(int axis) {
        Register data = data();
        Arithmetic math = arithmetic();
        int cleared = intrinsic.get(Attribute.FINE) != 0 ? axis : QUAD;
        wave.define(intrinsic, data.isUniform(), (lane, component) -> {
            int first = lane & ~cleared;
            return Op.FSUB.evaluate(math, data.get(first | axis, component), data.get(first, component), 0, 0);
        });
    }

    void voteAny() {
        wave.define(intrinsic, true, (lane, component) -> Wave.bool(votes() != 0));
    }

    void voteAll() {
        wave.define(intrinsic, true, (lane, component) -> Wave.bool(votes() == wave.active()));
    }

    void ballot() {
        wave.define(intrinsic, true, (lane, word) -> word < 2 ? votes() >>> (Integer.SIZE * word) : 0);
    }

    void readFirst() {
        wave.define(intrinsic, true, data()::get);
    }

    void shuffle() {
        Register index = wave.operand(intrinsic, Role.INDEX);
        exchange(lane -> index.getInt(lane, 0) & (Executable.LANES - 1));
    }

    void broadcastInQuad() {
        Register index = wave.operand(intrinsic, Role.INDEX);
        exchange(lane -> (lane & ~QUAD) | (index.getInt(lane, 0) & QUAD));
    }

    void swapInQuad() {
        exchange(lane -> lane ^ intrinsic.get(Attribute.LANE_MASK));
    }

    /** Combines each aligned run of {@code cluster} lanes, or all lanes if that is 0. */
    void reduce(int cluster) {
        int size = cluster == 0 ? Executable.LANES : Math.min(cluster, Executable.LANES);
        wave.define(
                intrinsic,
                size == Executable.LANES,
                (lane, component) -> combine(Bits.mask(size) << (lane & -size), component));
    }

    /** Combines the lanes below each lane's index plus {@code own}. */
    void scan(int own) {
        wave.define(intrinsic, false, (lane, component) -> combine(Bits.mask(lane + own), component));
    }

    private void exchange(IntUnaryOperator source) {
        Register data = data();
        wave.define(intrinsic, data.isUniform(), (lane, component) -> data.get(source.applyAsInt(lane), component));
    }

    private long combine(long lanes, int component) {
        Op operation = intrinsic.get(Attribute.OPERATION, Op.class);
        Register data = data();
        Arithmetic math = arithmetic();
        long rest = lanes & wave.active();
        if (rest == 0) {
            return identity(operation, intrinsic.bitSize());
        }
        long total = data.get(Long.numberOfTrailingZeros(rest), component);
        for (rest &= rest - 1; rest != 0; rest &= rest - 1) {
            total = operation.evaluate(math, total, data.get(Long.numberOfTrailingZeros(rest), component), 0, 0);
        }
        return total;
    }

    private static long identity(Op operation, int bitSize) {
        return switch (operation) {
            case IMUL -> 1;
            case IAND, UMIN -> -1;
            case IMIN -> Bits.signBit(bitSize) - 1;
            case IMAX -> Bits.signBit(bitSize);
            case FMUL -> Floats.bits(1, bitSize);
            case FMIN -> Floats.bits(Double.POSITIVE_INFINITY, bitSize);
            case FMAX -> Floats.bits(Double.NEGATIVE_INFINITY, bitSize);
            default -> 0;
        };
    }

    private long votes() {
        return wave.operand(intrinsic, Role.CONDITION).whereTrue(wave.active());
    }

    private Register data() {
        return wave.operand(intrinsic, Role.DATA);
    }

    private Arithmetic arithmetic() {
        return new Arithmetic(
                intrinsic.bitSize(), intrinsic.bitSize(), wave.shader().floatModes());
    }
}
