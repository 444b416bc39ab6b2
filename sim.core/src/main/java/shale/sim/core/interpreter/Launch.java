package shale.sim.core.interpreter;

import shale.sim.core.Device;

/** What the waves of one workgroup, or the one wave of a batch, share. */
record Launch(Device device, Variables constants, Variables shared) {}
