/**
 * The machine IR: a target's instructions over SSA virtual registers, in blocks that are already in layout order.
 *
 * <h2>Values</h2>
 *
 * A {@link Value} is defined once and has a {@link RegisterClass}: a file, a size and an alignment, counted in the
 * file's units. Where half registers alias full ones the unit is the half, and a full register has size and alignment
 * 2. Vectors are made by {@link Pseudo.Kind#COLLECT} and taken apart by {@link Pseudo.Kind#SPLIT}, which cost nothing
 * when the allocator can line the registers up. An {@link Instruction} can tie its first result to an operand, keep
 * its results clear of its operands, and fix an operand or result to a special register.
 *
 * <h2>Two paths</h2>
 *
 * A wave runs both arms of a divergent {@code if}, one after the other, while each lane runs one. So the blocks form
 * two graphs, one for each {@link Path}, and every file follows one of them: for liveness, for dominance and for the
 * operands of its phis. A block that lanes cannot reach only steers the wave, and touches no file of the lanes' path.
 *
 * <ul>
 *   <li>On both paths every edge leads forward, except for one back edge for each loop.
 *   <li>A block that has several successors on a path, or ends in a branch, is the only predecessor of each of them.
 *       So the copies for an edge always have a place, at the end of its source.
 *   <li>The allocator may insert a copy before any instruction that names a value of the copied file, after any that
 *       defines one, and at the end of a block that leads to a join. There, the execution mask must cover every lane
 *       that still needs the file's values.
 * </ul>
 *
 * <h2>State outside the allocator</h2>
 *
 * Condition flags, the execution mask and each class of memory are <em>resources</em>: bits that a target assigns, and
 * that instructions say they read or write. The scheduler keeps the order of two instructions if one writes a resource
 * that the other touches. An instruction that writes a resource is never removed, unless that resource is one of the
 * {@link Machine#flags} and nothing reads it. A flag is read only in the block that wrote it, and copies preserve it.
 */
@Export
@Version("1.0.0")
@NullMarked
package shale.backend.common.mir;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
