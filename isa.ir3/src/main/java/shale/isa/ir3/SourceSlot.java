package shale.isa.ir3;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The place of one {@link Source} in a format.
 *
 * @param repeat (r): the source advances with each repeat. Without repeats, the first two such bits count nops.
 * @param negate null if the slot has no such modifier; likewise {@code absolute}
 */
public record SourceSlot(
        List<Form> forms,
        Field repeat,
        @Nullable Field negate,
        @Nullable Field absolute) {
    /** One kind of source that a slot can hold, told from the others by the bits under a mask. */
    public record Form(Source.Kind kind, long mask, long bits, Field value, boolean signed) {
        static Form of(Source.Kind kind, Field tag, int tagValue, Field value, boolean signed) {
            return new Form(kind, tag.mask(), tag.place(tagValue), value, signed);
        }

        Form where(Field field, int fieldValue) {
            return new Form(kind, mask | field.mask(), bits | field.place(fieldValue), value, signed);
        }

        private boolean holds(Source source) {
            return kind == source.kind() && (signed ? value.holdsSigned(source.value()) : value.holds(source.value()));
        }
    }

    public boolean accepts(Source source) {
        return formOf(source) != null;
    }

    /** Adds a source that the slot {@link #accepts} to a word in which the slot is still empty. */
    public long set(long word, Source source) {
        Form form = formOf(source);
        if (form == null) {
            throw new IllegalArgumentException("this operand cannot be " + source);
        }
        return form.value.set(word | form.bits, source.value());
    }

    /** The source in a word, or null if the bits are of no known form. */
    public @Nullable Source get(long word) {
        for (Form form : forms) {
            if ((word & form.mask) == form.bits) {
                return new Source(form.kind, form.signed ? form.value.getSigned(word) : form.value.get(word));
            }
        }
        return null;
    }

    private @Nullable Form formOf(Source source) {
        for (int i = 0; i < forms.size(); i++) {
            Form form = forms.get(i);
            if (form.holds(source)) {
                return form;
            }
        }
        return null;
    }
}
