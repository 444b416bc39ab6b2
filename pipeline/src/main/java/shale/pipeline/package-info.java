/** The coordinator: turns the registered services into ordered, immutable pipelines, and runs compiles on them. */
@NullMarked
package shale.pipeline;

import org.jspecify.annotations.NullMarked;
