/** What differs between the stages: how inputs arrive and how outputs leave. */
@NullMarked
package shale.backend.gcn.select.stage;

import org.jspecify.annotations.NullMarked;
