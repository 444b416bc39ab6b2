package shale.frontend.glsl.type;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.type.Access;

/** The qualifiers of one declaration: those written, and later those it inherits or the linker assigns. */
public final class Qualifiers {
    private long mask;
    private @Nullable Map<Qualifier, Integer> values;
    private String format = "";

    public static Qualifiers of(Qualifier... qualifiers) {
        Qualifiers result = new Qualifiers();
        result.mask = Qualifier.mask(qualifiers);
        return result;
    }

    public Qualifiers copy() {
        Qualifiers copy = new Qualifiers();
        copy.mask = mask;
        copy.values = values == null ? null : new EnumMap<>(values);
        copy.format = format;
        return copy;
    }

    public boolean has(Qualifier qualifier) {
        return qualifier.isIn(mask);
    }

    public boolean hasAny(long set) {
        return (mask & set) != 0;
    }

    /** Those of a set that are present. */
    public long among(long set) {
        return mask & set;
    }

    public void add(Qualifier qualifier) {
        mask |= qualifier.bit();
    }

    public void addAll(long set) {
        mask |= set;
    }

    public void removeAll(long set) {
        mask &= ~set;
    }

    /** Takes another declaration's choice from a group, unless this one has made its own. */
    public void inherit(Qualifiers outer, long group) {
        if (!hasAny(group)) {
            mask |= outer.among(group);
        }
    }

    public void set(Qualifier qualifier, int value) {
        if (values == null) {
            values = new EnumMap<>(Qualifier.class);
        }
        values.put(qualifier, value);
        add(qualifier);
    }

    public int value(Qualifier qualifier, int absent) {
        return values == null || !has(qualifier) ? absent : values.getOrDefault(qualifier, absent);
    }

    /** The format of an image, or the empty string. */
    public String format() {
        return format;
    }

    public void setFormat(String name) {
        format = name;
        add(Qualifier.FORMAT);
    }

    public Precision precision() {
        if (has(Qualifier.HIGHP)) {
            return Precision.HIGH;
        }
        if (has(Qualifier.MEDIUMP)) {
            return Precision.MEDIUM;
        }
        return has(Qualifier.LOWP) ? Precision.LOW : Precision.NONE;
    }

    /** The memory qualifiers as {@link Access} flags. */
    public int access() {
        return (has(Qualifier.READONLY) ? Access.READ_ONLY : 0)
                | (has(Qualifier.WRITEONLY) ? Access.WRITE_ONLY : 0)
                | (has(Qualifier.COHERENT) ? Access.COHERENT : 0)
                | (has(Qualifier.VOLATILE) ? Access.VOLATILE | Access.COHERENT : 0)
                | (has(Qualifier.RESTRICT) ? Access.RESTRICT : 0);
    }
}
