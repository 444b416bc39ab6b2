/**
 * Adreno a6xx machine code. Every instruction is one 64-bit word. {@link shale.isa.ir3.Ir3Op} names the opcodes, the
 * classes for the categories name their fields, and each {@link shale.isa.ir3.Format} has one grammar that both prints
 * and parses Mesa's syntax.
 */
@Export
@Version("1.0.0")
@NullMarked
package shale.isa.ir3;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
