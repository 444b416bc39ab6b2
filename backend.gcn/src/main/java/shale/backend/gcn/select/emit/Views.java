package shale.backend.gcn.select.emit;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Value;
import shale.isa.gcn.Modifiers;

/**
 * Remembers which values are only another value seen through a source modifier. Their instructions are emitted anyway,
 * and die if every user takes the modifier instead.
 */
final class Views {
    /** What a value is in terms of another. */
    sealed interface View {}

    /** The extension to 32 bits of some of the base's bits. The base is the value itself where only its width is known. */
    record BitField(Operand base, int offset, int width, boolean signed) implements View {
        /** Whether SDWA can select it. */
        boolean isSelectable() {
            return (width == Byte.SIZE || width == Short.SIZE) && offset % width == 0;
        }

        int select() {
            return (width == Byte.SIZE ? Modifiers.SELECT_BYTE : Modifiers.SELECT_WORD) + offset / width;
        }
    }

    /** The base as a float of some size, with its sign cleared and then flipped. */
    record Sign(Operand base, int size, boolean absolute, boolean negated) implements View {}

    private @Nullable View[] views = new View[64];

    void record(Operand operand, View view) {
        int id = ((Value) operand).id();
        if (id >= views.length) {
            views = Arrays.copyOf(views, 2 * id);
        }
        views[id] = view;
    }

    @Nullable
    BitField field(Operand operand) {
        return view(operand) instanceof BitField field ? field : null;
    }

    @Nullable
    Sign sign(Operand operand, int size) {
        return view(operand) instanceof Sign sign && sign.size() == size ? sign : null;
    }

    private @Nullable View view(Operand operand) {
        return operand instanceof Value value && value.id() < views.length ? views[value.id()] : null;
    }
}
