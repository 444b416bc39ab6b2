/** The services that compile for Adreno a6xx, and the description of their target. */
@NullMarked
package shale.backend.ir3;

import org.jspecify.annotations.NullMarked;
