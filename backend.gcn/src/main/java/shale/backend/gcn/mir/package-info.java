/**
 * GCN's form of the machine IR: what instruction selection builds, through {@link GcnBuilder} and {@link ControlFlow}.
 *
 * <h2>Registers</h2>
 *
 * SGPRs follow the wave's path and VGPRs the lanes'. A 16-bit value fills a whole register. A lane mask is a pair of
 * SGPRs whose bits for inactive lanes mean nothing, except that a vector comparison clears them.
 *
 * <ul>
 *   <li><b>vcc</b> is never named. It is given to short-lived masks, and to those whose encoding demands it.
 *   <li><b>scc</b> is not a value. Its reader follows its writer in the same block, with no other writer between.
 *       Copies, collects and splits preserve it.
 *   <li><b>m0</b> and <b>exec</b> are named as {@link Registers#M0} and {@link Registers#EXEC}, in real instructions
 *       only. Only {@link ControlFlow} writes exec, and it lets no code run with exec empty unless that is harmless.
 *   <li><b>Whole-wave VGPRs</b> ({@link Registers#wholeWave}) are a file of their own, whose inactive lanes keep their
 *       values too. They serve the instructions of a subgroup scan: see {@link GcnInstruction#inWholeWave}.
 * </ul>
 *
 * <h2>What selection owes</h2>
 *
 * Operands must be legal in VOP3: one scalar value on the constant bus, and no literal. The exception is a literal in
 * the first source of an opcode that has a 32-bit format, with a VGPR second and no modifiers, or in the place that
 * v_madmk and v_madak keep for it. A constant that is not inline must fit the 32-bit literal.
 *
 * <p>Selection need not choose between formats, commute operands, form v_mac or SOPK, wait, pad, avoid dead
 * instructions or place loads early: later phases do all that.
 */
@NullMarked
package shale.backend.gcn.mir;

import org.jspecify.annotations.NullMarked;
