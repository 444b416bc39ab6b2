/** What an editor asks about the text that is being typed, in terms that belong to no editor or protocol. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.api.editor;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
