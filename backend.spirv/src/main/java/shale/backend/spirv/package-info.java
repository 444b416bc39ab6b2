/** Writes the IR, with its variables, vectors and specialization constants still in place, as a SPIR-V module for Vulkan. */
@NullMarked
package shale.backend.spirv;

import org.jspecify.annotations.NullMarked;
