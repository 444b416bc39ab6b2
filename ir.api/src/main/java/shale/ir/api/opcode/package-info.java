/** The opcode table: each operation's types, algebraic properties, evaluation and description, declared once. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.api.opcode;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
