/**
 * The built-in functions that shading languages share, written in opcodes, for every frontend. They take floats of any
 * size, and repeat a scalar operand beside a vector.
 */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.core.library;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
