/** Selects what moves data between the lanes of a wave: derivatives, votes, shuffles, reductions and scans. */
@NullMarked
package shale.backend.gcn.select.subgroup;

import org.jspecify.annotations.NullMarked;
