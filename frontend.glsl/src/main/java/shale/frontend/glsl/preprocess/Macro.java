package shale.frontend.glsl.preprocess;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A macro's definition, and whether it is being expanded. */
final class Macro {
    /** Null for a macro without parentheses. */
    final @Nullable List<Name> parameters;

    final List<Token> body;
    final long position;
    boolean expanding;

    Macro(@Nullable List<Name> parameters, List<Token> body, long position) {
        this.parameters = parameters;
        this.body = body;
        this.position = position;
    }

    /** The index of the parameter that a token of the body names, or -1. */
    int parameterIndex(Token token) {
        return parameters == null || token.kind() != TokenKind.IDENTIFIER ? -1 : parameters.indexOf(token.name());
    }

    /** Whether another definition may repeat this one: only the amount of white space can differ. */
    boolean isSameAs(Macro other) {
        if (!Objects.equals(parameters, other.parameters) || body.size() != other.body.size()) {
            return false;
        }
        for (int i = 0; i < body.size(); i++) {
            if (!body.get(i).text().equals(other.body.get(i).text())) {
                return false;
            }
        }
        return true;
    }
}
