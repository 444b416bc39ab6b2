package shale.frontend.glsl.link;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Reference;
import shale.frontend.glsl.type.StructType;

/** Compares declarations from different compilation units, where equal structures are different objects. */
final class Matching {
    private static final long MEMBER_QUALIFIERS = Qualifier.MEMORY | Qualifier.ROW_MAJOR.bit();
    private static final List<Qualifier> MEMBER_VALUES =
            List.of(Qualifier.OFFSET, Qualifier.LOCATION, Qualifier.COMPONENT);

    private Matching() {}

    /** Whether two types are the same, where an array without a size matches any size. */
    static boolean types(GlslType one, GlslType other) {
        if (one instanceof ArrayType first && other instanceof ArrayType second) {
            return (first.length() == second.length() || first.isUnsized() || second.isUnsized())
                    && types(first.element(), second.element());
        }
        if (one instanceof StructType first && other instanceof StructType second) {
            return everyMember(first, second, (a, b) -> a.name().equals(b.name()) && types(a.type(), b.type()));
        }
        return one instanceof Reference ? other instanceof Reference : one.equals(other);
    }

    /** Whether the members of two matching blocks agree in their layout and in some further qualifiers. */
    static boolean members(GlslVariable one, GlslVariable other, long further) {
        StructType first = one.block();
        StructType second = other.block();
        return first == null
                || second == null
                || everyMember(first, second, (a, b) -> {
                    long compared =
                            further | (a.type().contains(Content.MATRIX) ? MEMBER_QUALIFIERS : Qualifier.MEMORY);
                    return qualifiers(a, b, compared)
                            && MEMBER_VALUES.stream()
                                    .allMatch(value -> a.qualifiers().value(value, -1)
                                            == b.qualifiers().value(value, -1));
                });
    }

    private static boolean everyMember(StructType one, StructType other, BiPredicate<Declaration, Declaration> test) {
        boolean same = one.members().size() == other.members().size();
        for (int i = 0; same && i < one.members().size(); i++) {
            same = test.test(one.members().get(i), other.members().get(i));
        }
        return same;
    }

    static boolean qualifiers(Declaration one, Declaration other, long compared) {
        return one.qualifiers().among(compared) == other.qualifiers().among(compared);
    }

    /** Makes two declarations of one thing agree, and returns what they differ in if that cannot be done. */
    static @Nullable String unify(GlslVariable one, GlslVariable other) {
        if ((one.block() == null) != (other.block() == null)
                || !types(one.type(), other.type())
                || !unifySizes(one, other)) {
            return "type";
        }
        if (!members(one, other, Qualifier.INTERPOLATION | Qualifier.AUXILIARY)
                || !qualifiers(one, other, Qualifier.PACKING)) {
            return "layout";
        }
        for (Qualifier qualifier :
                List.of(Qualifier.LOCATION, Qualifier.COMPONENT, Qualifier.BINDING, Qualifier.SET, Qualifier.OFFSET)) {
            int value = one.qualifiers().value(qualifier, other.qualifiers().value(qualifier, -1));
            if (other.qualifiers().value(qualifier, value) != value) {
                return qualifier.toString();
            }
            if (value >= 0) {
                one.qualifiers().set(qualifier, value);
                other.qualifiers().set(qualifier, value);
            }
        }
        if (one.initializer() != null
                && other.initializer() != null
                && (one.value() == null || !Arrays.equals(one.value(), other.value()))) {
            return "initializer";
        }
        if (one.initializer() == null && other.initializer() != null) {
            one.setInitializer(other.initializer());
            one.setValue(other.value());
        }
        return null;
    }

    /** Gives open array sizes the other declaration's size or indices. Returns false if an index does not fit. */
    private static boolean unifySizes(Declaration one, Declaration other) {
        boolean fits = adoptSize(one, other) && adoptSize(other, one);
        if (one.type().innermost() instanceof StructType first
                && other.type().innermost() instanceof StructType second
                && first.isBlock()) {
            fits &= everyMember(first, second, Matching::unifySizes);
        }
        return fits;
    }

    private static boolean adoptSize(Declaration open, Declaration other) {
        if (!(open.type() instanceof ArrayType array)
                || !array.isUnsized()
                || !(other.type() instanceof ArrayType given)) {
            return true;
        }
        open.noteIndex(other.highestIndex());
        open.setType(given.with(array.element()));
        return given.isUnsized() || (open.highestIndex() < given.length() && !open.isRuntimeSized());
    }
}
