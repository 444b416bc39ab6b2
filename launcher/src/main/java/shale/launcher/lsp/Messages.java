package shale.launcher.lsp;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import shale.ir.api.editor.Entity;
import shale.ir.api.source.Diagnostic;
import shale.ir.api.source.Location;

/** Puts a language service's answers in the protocol's terms. Both count UTF-16 code units, but the protocol from 0. */
record Messages(OpenFiles files) {
    private static final int MAX_OVERLOADS_SHOWN = 12;

    /** A fault in an included file is shown at the {@code #include} that leads to it. */
    org.eclipse.lsp4j.Diagnostic diagnostic(OpenFile file, Diagnostic found) {
        String name = file.path().name();
        StringBuilder message = new StringBuilder(found.message());
        Range range = range(found.location(), found.length());
        List<Diagnostic> notes = new ArrayList<>(found.notes());
        if (!found.location().file().equals(name)) {
            message.insert(0, found.location() + ": ");
            range = found.notes().stream()
                    .map(Diagnostic::location)
                    .filter(place -> place.file().equals(name))
                    .reduce((inner, outer) -> outer)
                    .map(site -> range(site, site.sourceLine().length() + 1 - site.column()))
                    .orElse(new Range(new Position(0, 0), new Position(0, 0)));
            notes.add(0, found);
        }
        List<DiagnosticRelatedInformation> related = new ArrayList<>();
        for (Diagnostic note : notes) {
            location(note.location(), note.length())
                    .ifPresentOrElse(
                            place -> related.add(new DiagnosticRelatedInformation(place, note.message())),
                            () -> message.append(note == found ? "" : "\n" + note));
        }
        var result = new org.eclipse.lsp4j.Diagnostic(range, message.toString(), severity(found), "shale");
        result.setRelatedInformation(related);
        return result;
    }

    private static DiagnosticSeverity severity(Diagnostic diagnostic) {
        return switch (diagnostic.severity()) {
            case ERROR -> DiagnosticSeverity.Error;
            case WARNING -> DiagnosticSeverity.Warning;
            case NOTE -> DiagnosticSeverity.Information;
        };
    }

    Optional<org.eclipse.lsp4j.Location> location(Location place, int length) {
        return files.uriOf(place.file()).map(uri -> new org.eclipse.lsp4j.Location(uri, range(place, length)));
    }

    /** A range never ends between the halves of a surrogate pair. */
    private static Range range(Location place, int length) {
        int line = Math.max(place.line() - 1, 0);
        int start = Math.max(place.column() - 1, 0);
        int end = start + Math.max(length, 0);
        if (end < place.sourceLine().length()
                && Character.isLowSurrogate(place.sourceLine().charAt(end))) {
            end++;
        }
        return new Range(new Position(line, start), new Position(line, end));
    }

    /** The fence is of tildes, and no line of a declaration starts with one, so the user's text cannot close it. */
    static Hover hover(Entity entity, String language, boolean markdown) {
        List<String> all = entity.declarations();
        String text = String.join("\n", all.subList(0, Math.min(all.size(), MAX_OVERLOADS_SHOWN)));
        if (all.size() > MAX_OVERLOADS_SHOWN) {
            text += "\n// and " + (all.size() - MAX_OVERLOADS_SHOWN) + " more";
        }
        return new Hover(
                markdown
                        ? new MarkupContent(MarkupKind.MARKDOWN, "~~~" + language + "\n" + text + "\n~~~")
                        : new MarkupContent(MarkupKind.PLAINTEXT, text));
    }

    static CompletionItem item(Entity entity) {
        CompletionItem item = new CompletionItem(entity.name());
        item.setKind(
                switch (entity.kind()) {
                    case VARIABLE -> CompletionItemKind.Variable;
                    case MEMBER -> CompletionItemKind.Field;
                    case FUNCTION -> CompletionItemKind.Function;
                    case TYPE -> CompletionItemKind.Struct;
                    case MACRO -> CompletionItemKind.Constant;
                    case KEYWORD -> CompletionItemKind.Keyword;
                });
        List<String> all = entity.declarations();
        if (!all.isEmpty()) {
            item.setDetail(all.get(0) + (all.size() > 1 ? " (and " + (all.size() - 1) + " more)" : ""));
        }
        return item;
    }
}
