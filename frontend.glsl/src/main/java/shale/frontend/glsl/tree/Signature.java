package shale.frontend.glsl.tree;

import java.util.List;
import java.util.StringJoiner;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Qualifier;

/** What a call needs to know of a function, be it the shader's or built in. */
public interface Signature {
    String name();

    GlslType result();

    /** Each has exactly one of {@code in}, {@code out} and {@code inout}. */
    List<Declaration> parameters();

    default boolean hasParametersOf(Signature other) {
        List<Declaration> mine = parameters();
        List<Declaration> theirs = other.parameters();
        boolean same = mine.size() == theirs.size();
        for (int i = 0; same && i < mine.size(); i++) {
            same = mine.get(i).type().equals(theirs.get(i).type());
        }
        return same;
    }

    /** The declaration as messages show it. */
    default String describe() {
        StringJoiner text = new StringJoiner(", ", result() + " " + name() + "(", ")");
        for (Declaration parameter : parameters()) {
            long direction = parameter.qualifiers().among(Qualifier.mask(Qualifier.OUT, Qualifier.INOUT));
            text.add((direction == 0 ? "" : Qualifier.first(direction) + " ") + parameter.type());
        }
        return text.toString();
    }
}
