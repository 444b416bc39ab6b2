/** Selects loads, stores, atomics and barriers on memory that is reached by address, and loads descriptors. */
@NullMarked
package shale.backend.gcn.select.memory;

import org.jspecify.annotations.NullMarked;
