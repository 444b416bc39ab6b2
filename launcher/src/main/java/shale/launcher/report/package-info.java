/** One self-contained HTML page that shows what the compiler did with a program. */
@NullMarked
package shale.launcher.report;

import org.jspecify.annotations.NullMarked;
