package shale.frontend.glsl.check;

import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.type.GlslType;

/** What a name means in a scope. */
public sealed interface Symbol {
    /** Where it was declared. */
    long position();

    record Value(GlslVariable variable) implements Symbol {
        @Override
        public long position() {
            return variable.position();
        }
    }

    /** A member of a block that has no instance name. */
    record BlockMember(GlslVariable block, int index, long position) implements Symbol {}

    record TypeName(GlslType type, long position) implements Symbol {}

    /** The overloads are kept by the unit. */
    record FunctionName(long position) implements Symbol {}

    /** The name of a block, which nothing else at global scope may take. */
    record BlockName(long position) implements Symbol {}

    /** Kept under a name that no shader can spell, so that it follows the rules of scope. */
    record DefaultPrecision(long qualifier, long position) implements Symbol {}
}
