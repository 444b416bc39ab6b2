/** Reads the vertex, fragment and compute entry points of SPIR-V modules for Vulkan. */
@NullMarked
package shale.frontend.spirv;

import org.jspecify.annotations.NullMarked;
