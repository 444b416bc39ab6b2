package shale.frontend.glsl.editor;

import java.util.ArrayList;
import java.util.List;
import shale.frontend.glsl.builtin.FunctionLibrary;
import shale.frontend.glsl.check.Selections;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.editor.Entity;

/**
 * Collects the names that fit where a marker stands in the text. In a comment or a skipped conditional the marker never
 * becomes a token, so nothing is offered there.
 */
final class Completion extends Search {
    /** GLSL keeps names with two underscores for the implementation. */
    static final String MARKER = "shale__cursor";

    private final List<Entity> offers = new ArrayList<>();

    Completion(FunctionLibrary library) {
        super(library);
    }

    List<Entity> offers() {
        return List.copyOf(offers);
    }

    /** A macro can repeat the marker, and then its first useful place counts. */
    private boolean isWanted(Token token) {
        return offers.isEmpty() && token.text().equals(MARKER);
    }

    @Override
    void visit(Token token, boolean isMember, Surroundings here) {
        if (!isMember && isWanted(token)) {
            offers.addAll(here.visible());
        }
    }

    @Override
    public void namedLayout(Token name) {
        if (!name.text().equals(MARKER)) {
            return;
        }
        offers.clear();
        for (Qualifier qualifier : Qualifier.values()) {
            if (qualifier.isIn(Qualifier.LAYOUT) && qualifier != Qualifier.FORMAT) {
                offers.add(new Entity(qualifier.toString(), Entity.Kind.KEYWORD, List.of()));
            }
        }
    }

    @Override
    public void selected(Expression base, Token name, Expression result) {
        if (!isWanted(name)) {
            return;
        }
        GlslType type = base.type();
        StructType struct = Selections.structOf(type);
        if (struct != null) {
            struct.members()
                    .forEach(member ->
                            offers.add(Meaning.of(member, Entity.Kind.MEMBER).entity()));
        } else if (type instanceof Numeric vector && vector.isVector()) {
            offerComponents(vector);
        } else if (type instanceof ArrayType || (type instanceof Numeric matrix && matrix.isMatrix())) {
            offers.add(new Entity("length", Entity.Kind.FUNCTION, List.of("int length()")));
        }
    }

    /** Each component, and the swizzles that keep the first few in order. */
    private void offerComponents(Numeric vector) {
        for (String letters : Selections.COMPONENT_SETS) {
            for (int end = 1; end <= vector.rows(); end++) {
                offerSwizzle(vector, letters.substring(end - 1, end));
                if (end > 1) {
                    offerSwizzle(vector, letters.substring(0, end));
                }
            }
        }
    }

    private void offerSwizzle(Numeric vector, String letters) {
        String declaration = Numeric.of(vector.scalar(), letters.length()) + " " + letters;
        offers.add(new Entity(letters, Entity.Kind.MEMBER, List.of(declaration)));
    }
}
