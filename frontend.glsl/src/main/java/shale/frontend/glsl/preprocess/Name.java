package shale.frontend.glsl.preprocess;

import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Keyword;
import shale.frontend.glsl.language.Keywords;

/** The one instance for a spelling within a compilation unit, so that names compare by identity. */
public final class Name {
    private final String text;
    private final int id;
    private final @Nullable Keyword keyword;
    final char[] characters;
    final int hash;
    /** Whether the implementation might define it as a macro. */
    final boolean maybePredefined;

    @Nullable
    Macro macro;

    Name(char[] characters, int hash, int id) {
        this.characters = characters;
        this.hash = hash;
        this.id = id;
        text = new String(characters);
        keyword = Keywords.named(text);
        maybePredefined = text.startsWith("GL_") || text.startsWith("__") || text.equals("VULKAN");
    }

    public String text() {
        return text;
    }

    /** A small number of its own, for tables indexed by name. */
    public int id() {
        return id;
    }

    public @Nullable Keyword keyword() {
        return keyword;
    }

    @Override
    public String toString() {
        return text;
    }
}
