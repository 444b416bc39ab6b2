package shale.frontend.glsl.check;

import java.util.List;
import shale.frontend.glsl.preprocess.Name;
import shale.frontend.glsl.preprocess.Preprocessor;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslFunction;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Signature;
import shale.frontend.glsl.type.Declaration;

/** Follows a unit as it is parsed and checked, while the scopes of each place are still open. */
public interface Watcher {
    Watcher NONE = new Watcher() {};

    /** Comes before the first token is read. */
    default void begin(Preprocessor preprocessor, Checker checker) {}

    /** The parser has consumed a token, or skipped it after an error. */
    default void taken(Token token) {}

    /** The token just taken names a layout qualifier, whatever the scopes say. */
    default void namedLayout(Token name) {}

    default void bound(Name name, Symbol symbol) {}

    default void declaredMember(Declaration member) {}

    default void declaredFunction(GlslFunction function, Token name, List<GlslVariable> parameters, boolean defines) {}

    /** A name after a dot has been looked up, perhaps in vain. */
    default void selected(Expression base, Token name, Expression result) {}

    /** An overload has been chosen for the name at a position. */
    default void called(Signature callee, long position) {}
}
