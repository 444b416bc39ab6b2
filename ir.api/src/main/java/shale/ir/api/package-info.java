/**
 * Shale's IR: structured SSA.
 *
 * <p>A {@link shale.ir.api.Block} is a list of instructions that ends in a {@link shale.ir.api.Jump}. {@link
 * shale.ir.api.If} and {@link shale.ir.api.Loop} are instructions that hold blocks. Scope is lexical: a value can be
 * used later in its own block and in the blocks nested there. It leaves a construct only as an operand of a jump, which
 * sets one of the construct's {@link shale.ir.api.Phi phis}. So dominance is nesting, and every loop is closed.
 */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
