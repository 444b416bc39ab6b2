package shale.frontend.glsl.editor;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.builtin.FunctionLibrary;
import shale.frontend.glsl.check.Checker;
import shale.frontend.glsl.check.Watcher;
import shale.frontend.glsl.preprocess.Preprocessor;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.preprocess.TokenKind;

/** A watcher that looks at the surroundings of one token. */
abstract class Search implements Watcher {
    private final FunctionLibrary library;
    private @Nullable Surroundings surroundings;
    private boolean afterDot;

    Search(FunctionLibrary library) {
        this.library = library;
    }

    /** Sees each token. The name of a member, after a dot, is not to be looked up in the scopes. */
    abstract void visit(Token token, boolean isMember, Surroundings here);

    @Override
    public final void begin(Preprocessor preprocessor, Checker checker) {
        surroundings = new Surroundings(preprocessor.names(), checker, library);
    }

    @Override
    public final void taken(Token token) {
        visit(token, afterDot, Objects.requireNonNull(surroundings));
        afterDot = token.kind() == TokenKind.DOT;
    }

    /** Empty if the document was refused before its first token. */
    final Optional<Surroundings> surroundings() {
        return Optional.ofNullable(surroundings);
    }
}
