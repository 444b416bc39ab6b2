package shale.frontend.glsl.editor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shale.frontend.glsl.builtin.FunctionLibrary;
import shale.frontend.glsl.check.Symbol;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.preprocess.Name;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslFunction;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Signature;
import shale.frontend.glsl.type.Declaration;
import shale.ir.api.editor.Entity;
import shale.ir.api.source.Location;
import shale.ir.api.source.Positions;

/**
 * Finds what one word means. The scopes give a first answer as its token goes by, even in a broken statement. The
 * checker then improves on it if the word turns out to be a declaration, a member or a call.
 */
final class NameSearch extends Search {
    private final Word word;

    /** From the position of a function's first declaration to that of its definition. */
    private final Map<Long, Long> bodies = new HashMap<>();

    private Optional<Meaning> found = Optional.empty();
    private boolean reached;

    NameSearch(Word word, FunctionLibrary library) {
        super(library);
        this.word = word;
    }

    Optional<Meaning> meaning() {
        return reached ? found : surroundings().flatMap(atEnd -> atEnd.macro(word.text()));
    }

    Optional<Location> definition() {
        return meaning()
                .map(meaning -> bodies.getOrDefault(meaning.position(), meaning.position()))
                .filter(position -> position != Positions.NONE)
                .map(position -> {
                    Log log = surroundings().orElseThrow().checker().log();
                    return log.files().locate(log.resolve(position));
                });
    }

    @Override
    void visit(Token token, boolean isMember, Surroundings here) {
        long place = here.checker().log().resolve(token.position());
        if (token.position() == word.position()) {
            reached = true;
            found = isMember ? Optional.empty() : here.find(word.text());
        } else if (!reached && Positions.file(place) == 0 && place >= word.position()) {
            // The name of a macro never gets to the parser.
            reached = true;
            found = here.macro(word.text());
        }
    }

    @Override
    public void namedLayout(Token name) {
        if (name.position() == word.position()) {
            found = Optional.empty();
        }
    }

    @Override
    public void bound(Name name, Symbol symbol) {
        if (symbol.position() == word.position() && name.text().equals(word.text())) {
            found = Surroundings.of(name.text(), symbol);
        }
    }

    @Override
    public void declaredMember(Declaration member) {
        declared(member, Entity.Kind.MEMBER);
    }

    private void declared(Declaration declaration, Entity.Kind kind) {
        if (declaration.position() == word.position() && !declaration.name().isEmpty()) {
            found = Optional.of(Meaning.of(declaration, kind));
        }
    }

    @Override
    public void declaredFunction(GlslFunction function, Token name, List<GlslVariable> parameters, boolean defines) {
        if (defines) {
            bodies.put(function.declaration().position(), name.position());
        }
        parameters.forEach(parameter -> declared(parameter, Entity.Kind.VARIABLE));
        called(function, name.position());
    }

    @Override
    public void selected(Expression base, Token name, Expression result) {
        if (name.position() != word.position() || result.isInvalid()) {
            return;
        }
        found = Optional.of(
                result instanceof Expression.Member selection
                        ? Meaning.of(selection.member(), Entity.Kind.MEMBER)
                        : new Meaning(
                                name.text(), Entity.Kind.MEMBER, result.type() + " " + name.text(), Positions.NONE));
    }

    @Override
    public void called(Signature callee, long position) {
        if (position == word.position()) {
            long declared =
                    callee instanceof GlslFunction own ? own.declaration().position() : Positions.NONE;
            found = Optional.of(Meaning.ofFunction(List.of(callee), declared));
        }
    }
}
