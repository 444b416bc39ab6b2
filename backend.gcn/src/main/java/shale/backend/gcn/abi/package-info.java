/** Decides where a stage finds its descriptors, arguments and attributes, and in what form it exports colours. */
@NullMarked
package shale.backend.gcn.abi;

import org.jspecify.annotations.NullMarked;
