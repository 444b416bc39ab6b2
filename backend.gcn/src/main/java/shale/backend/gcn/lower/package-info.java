/** Turns allocated machine IR into blocks of real instructions in their shortest forms, and lays out the branches. */
@NullMarked
package shale.backend.gcn.lower;

import org.jspecify.annotations.NullMarked;
