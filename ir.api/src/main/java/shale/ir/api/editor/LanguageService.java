package shale.ir.api.editor;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.compiler.CompileThread;
import shale.ir.api.source.Diagnostic;
import shale.ir.api.source.Location;

/**
 * Answers an editor's questions about one language. It is thread-safe and keeps nothing between calls. The text may be
 * wrong or unfinished.
 *
 * <p>Call it on a {@link CompileThread}. Any call can throw {@link CancellationException}. Locations count lines and
 * columns as a {@link Cursor} does, whatever the text says about its own numbering.
 */
@ConsumerType
public interface LanguageService {
    /** The language's name in lower case, which is also the extension that its files may have. */
    String language();

    /** The errors and warnings in a document and in the files that it includes. */
    List<Diagnostic> diagnose(Document document);

    /** What the name that touches the cursor means there. */
    default Optional<Entity> describe(Document document, Cursor cursor) {
        return Optional.empty();
    }

    /** Where the name that touches the cursor is defined, unless it is built in. */
    default Optional<Location> definition(Document document, Cursor cursor) {
        return Optional.empty();
    }

    /** The names that could replace the word at the cursor. The editor filters them by what has been typed. */
    default List<Entity> complete(Document document, Cursor cursor) {
        return List.of();
    }
}
