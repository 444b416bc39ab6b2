/**
 * Instruction selection: one pass over a shader's IR, in order, that builds the machine IR. A value is in SGPRs if the
 * scalar unit can compute it from others that are, and otherwise in VGPRs, even if it is uniform.
 */
@NullMarked
package shale.backend.gcn.select;

import org.jspecify.annotations.NullMarked;
