package shale.frontend.glsl.editor;

import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;
import shale.frontend.glsl.builtin.FunctionLibrary;
import shale.frontend.glsl.check.Watcher;
import shale.ir.api.editor.Cursor;
import shale.ir.api.editor.Document;
import shale.ir.api.editor.Entity;
import shale.ir.api.editor.LanguageService;
import shale.ir.api.source.Diagnostic;
import shale.ir.api.source.Location;

/** GLSL for editors. Each question checks the document afresh, so there is no index to go stale. */
@Component
public final class GlslLanguageService implements LanguageService {
    private final FunctionLibrary library = new FunctionLibrary();

    @Override
    public String language() {
        return "glsl";
    }

    @Override
    public List<Diagnostic> diagnose(Document document) {
        return new Reading(document, library).check(Watcher.NONE);
    }

    @Override
    public Optional<Entity> describe(Document document, Cursor cursor) {
        return search(document, cursor).flatMap(NameSearch::meaning).map(Meaning::entity);
    }

    @Override
    public Optional<Location> definition(Document document, Cursor cursor) {
        return search(document, cursor).flatMap(NameSearch::definition);
    }

    private Optional<NameSearch> search(Document document, Cursor cursor) {
        return Word.at(document.text(), cursor).map(word -> {
            NameSearch search = new NameSearch(word, library);
            new Reading(document, library).check(search);
            return search;
        });
    }

    @Override
    public List<Entity> complete(Document document, Cursor cursor) {
        Completion completion = new Completion(library);
        Word.at(document.text(), cursor)
                .map(word -> document.withText(word.replacedBy(Completion.MARKER)))
                .ifPresent(marked -> new Reading(marked, library).check(completion));
        return completion.offers();
    }
}
