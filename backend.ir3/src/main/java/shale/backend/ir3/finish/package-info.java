/** Takes a selected program to machine code: registers, layout, sync flags, delay slots and figures. */
@NullMarked
package shale.backend.ir3.finish;

import org.jspecify.annotations.NullMarked;
