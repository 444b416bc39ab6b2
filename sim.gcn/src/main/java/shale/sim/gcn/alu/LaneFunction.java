package shale.sim.gcn.alu;

/** What a vector instruction computes in one lane, from the bits of its sources and the MODE register. */
@FunctionalInterface
interface LaneFunction {
    long apply(long a, long b, long c, int mode);
}
