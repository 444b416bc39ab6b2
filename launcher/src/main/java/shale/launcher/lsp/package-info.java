/** Offers the language services to editors over the Language Server Protocol. */
@NullMarked
package shale.launcher.lsp;

import org.jspecify.annotations.NullMarked;
