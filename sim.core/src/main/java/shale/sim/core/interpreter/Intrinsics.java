package shale.sim.core.interpreter;

import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;

/** Hands each intrinsic to the class that knows it. */
final class Intrinsics {
    private Intrinsics() {}

    /** Executes any intrinsic but a workgroup barrier. */
    static void execute(Wave wave, Intrinsic intrinsic) {
        Runnable action = switch (intrinsic.op()) {
            case RESOURCE -> () -> wave.register(intrinsic).assign(wave.operand(intrinsic, Role.INDEX), wave.active());
            case LOAD_BUILT_IN -> () -> Interface.loadBuiltIn(wave, intrinsic);
            case LOAD_INPUT, INTERPOLATE_INPUT -> () -> Interface.loadInput(wave, intrinsic);
            case STORE_OUTPUT, STORE_BUILT_IN -> () -> Interface.storeOutput(wave, intrinsic);
            case LOAD_DEREF,
                    INTERPOLATE_DEREF,
                    LOAD_BUFFER,
                    LOAD_PUSH_CONSTANT,
                    LOAD_CONSTANT,
                    LOAD_SHARED,
                    LOAD_SCRATCH,
                    LOAD_GLOBAL -> new MemoryAccess(wave, intrinsic)::load;
            case STORE_DEREF, STORE_BUFFER, STORE_SHARED, STORE_SCRATCH, STORE_GLOBAL ->
                new MemoryAccess(wave, intrinsic)::store;
            case ATOMIC_DEREF, ATOMIC_BUFFER, ATOMIC_SHARED, ATOMIC_GLOBAL -> new MemoryAccess(wave, intrinsic)::atomic;
            case ARRAY_LENGTH -> new MemoryAccess(wave, intrinsic)::arrayLength;
            case BUFFER_SIZE -> () -> MemoryAccess.bufferSize(wave, intrinsic);
            case SAMPLE -> new Sampling(wave, intrinsic)::sample;
            case GATHER -> new Sampling(wave, intrinsic)::gather;
            case QUERY_LOD -> new Sampling(wave, intrinsic)::queryLevel;
            case FETCH, IMAGE_LOAD -> new ImageAccess(wave, intrinsic)::load;
            case IMAGE_STORE -> new ImageAccess(wave, intrinsic)::store;
            case IMAGE_ATOMIC -> new ImageAccess(wave, intrinsic)::atomic;
            case IMAGE_SIZE -> new ImageAccess(wave, intrinsic)::size;
            case IMAGE_LEVELS -> new ImageAccess(wave, intrinsic)::levels;
            case IMAGE_SAMPLES -> new ImageAccess(wave, intrinsic)::samples;
            case DERIVATIVE_X -> () -> new CrossLane(wave, intrinsic).derive(1);
            case DERIVATIVE_Y -> () -> new CrossLane(wave, intrinsic).derive(2);
            case TERMINATE -> () -> wave.setActive(wave.active() & ~demote(wave, intrinsic));
            case DEMOTE -> () -> demote(wave, intrinsic);
            case IS_HELPER -> () -> defineByMask(wave, intrinsic, wave.helpers());
            case ELECT -> () -> defineByMask(wave, intrinsic, Long.lowestOneBit(wave.active()));
            // Lanes run in lockstep and every write is seen at once, so a lesser barrier has nothing to do.
            case BARRIER -> () -> {};
            case CLOCK -> () -> wave.define(intrinsic, true, (lane, component) -> wave.tick());
            case VOTE_ANY -> new CrossLane(wave, intrinsic)::voteAny;
            case VOTE_ALL -> new CrossLane(wave, intrinsic)::voteAll;
            case BALLOT -> new CrossLane(wave, intrinsic)::ballot;
            case READ_FIRST -> new CrossLane(wave, intrinsic)::readFirst;
            case READ_LANE, SHUFFLE -> new CrossLane(wave, intrinsic)::shuffle;
            case QUAD_BROADCAST -> new CrossLane(wave, intrinsic)::broadcastInQuad;
            case QUAD_SWAP -> new CrossLane(wave, intrinsic)::swapInQuad;
            case REDUCE -> () -> new CrossLane(wave, intrinsic).reduce(intrinsic.get(Attribute.CLUSTER));
            case INCLUSIVE_SCAN -> () -> new CrossLane(wave, intrinsic).scan(1);
            case EXCLUSIVE_SCAN -> () -> new CrossLane(wave, intrinsic).scan(0);
        };
        action.run();
    }

    private static long demote(Wave wave, Intrinsic intrinsic) {
        long lanes = wave.operand(intrinsic, Role.CONDITION).whereTrue(wave.active());
        wave.demote(lanes);
        return lanes;
    }

    private static void defineByMask(Wave wave, Intrinsic intrinsic, long mask) {
        wave.define(intrinsic, false, (lane, component) -> Wave.bool(Wave.holds(mask, lane)));
    }
}
