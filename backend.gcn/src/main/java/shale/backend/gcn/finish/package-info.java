/** Takes a selected program to machine code: the order of the phases, the register budget and the hardware limits. */
@NullMarked
package shale.backend.gcn.finish;

import org.jspecify.annotations.NullMarked;
