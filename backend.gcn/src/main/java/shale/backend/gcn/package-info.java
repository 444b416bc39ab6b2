/** The backend services for AMD's GCN processors. */
@NullMarked
package shale.backend.gcn;

import org.jspecify.annotations.NullMarked;
