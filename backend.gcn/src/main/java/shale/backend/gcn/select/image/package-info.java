/** Selects sampling, and the loads, stores, atomics and queries of images and texel buffers. */
@NullMarked
package shale.backend.gcn.select.image;

import org.jspecify.annotations.NullMarked;
