package shale.sim.gcn.wave;

/** One instruction, prepared for running. */
@FunctionalInterface
public interface Step {
    void run(Wave wave);
}
