package shale.frontend.glsl.language;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Qualifier;
import shale.ir.api.service.Environment;

/**
 * A word that the grammar knows. It is a keyword where all its features are present, forbidden from the given desktop
 * and ES versions on (0 for never), and an ordinary name elsewhere.
 *
 * @param type what it names, if its kind is {@code TYPE}
 * @param qualifier what it names, if its kind is {@code QUALIFIER}
 */
public record Keyword(
        Kind kind,
        @Nullable GlslType type,
        @Nullable Qualifier qualifier,
        List<Feature> features,
        int reservedOnDesktop,
        int reservedOnEs) {
    /** What the parser does with a word. */
    public enum Kind {
        NAME,
        RESERVED,
        TYPE,
        QUALIFIER,
        LAYOUT,
        PRECISION,
        STRUCT,
        SUBROUTINE,
        TRUE,
        FALSE,
        IF,
        ELSE,
        SWITCH,
        CASE,
        DEFAULT,
        FOR,
        WHILE,
        DO,
        BREAK,
        CONTINUE,
        RETURN,
        DISCARD,
        DEMOTE
    }

    /** The first feature that the word needs and a dialect lacks, or null. */
    public @Nullable Feature missingIn(Dialect dialect) {
        for (int i = 0; i < features.size(); i++) {
            if (!dialect.has(features.get(i))) {
                return features.get(i);
            }
        }
        return null;
    }

    /**
     * What the word is in a dialect. When no environment was chosen, Vulkan's type names stay usable as names, because
     * OpenGL shaders call {@code texture2D} and name variables {@code sampler}.
     */
    public Kind kindIn(Dialect dialect) {
        if (kind != Kind.RESERVED && missingIn(dialect) == null) {
            return isVulkanType() && dialect.environment() == Environment.ANY ? Kind.NAME : kind;
        }
        return dialect.isAtLeast(reservedOnDesktop, reservedOnEs) ? Kind.RESERVED : Kind.NAME;
    }

    public boolean isVulkanType() {
        return type instanceof Opaque && features.get(0) == Feature.VULKAN;
    }
}
