package shale.lower.memory;

import java.util.Arrays;
import shale.ir.api.Attribute;
import shale.ir.api.Builder;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.ir.core.analysis.Alignment;

/** Lowers one load, store or atomic. What it emits moves whole aligned words, or else one smaller scalar. */
final class Transfer {
    private static final int WORD_BYTES = 4;
    private static final int MAX_WORDS = 4;

    private final Builder builder;
    private final Intrinsic access;
    private final Place place;
    private final Type.Vector type;
    private final int componentBytes;
    private final int stride;
    private final int maxWords;
    private final Alignment alignment;

    Transfer(Builder builder, Intrinsic access, Place place, int maxBytes) {
        this.builder = builder;
        this.access = access;
        this.place = place;
        type = (Type.Vector) access.deref().type();
        componentBytes = type.bitSize() / Byte.SIZE;
        stride = type.stride() == 0 ? componentBytes : type.stride();
        maxWords = Math.max(1, Math.min(MAX_WORDS, maxBytes / WORD_BYTES));
        Alignment known = Alignment.of(access.deref()).plus(place.start());
        // Every layout aligns a scalar to its size, whatever else is promised.
        alignment = known.multiple() < componentBytes ? new Alignment(componentBytes, 0) : known;
    }

    void lower() {
        if (access.is(IntrinsicOp.LOAD_DEREF)) {
            access.replaceWith(load());
        } else if (access.is(IntrinsicOp.STORE_DEREF)) {
            store();
            access.remove();
        } else {
            access.replaceWith(atomic());
        }
    }

    private Value load() {
        if (type.bitSize() == 32 && type.base() != BaseType.BOOL && stride == WORD_BYTES && type.width() <= maxWords) {
            return builder.emit(draft(0), 32, type.width());
        }
        Value[] scalars = new Value[type.width()];
        for (int first = 0, count; first < scalars.length; first += count) {
            count = runLength(first, scalars.length - first);
            System.arraycopy(loadRun(first * stride, count * componentBytes), 0, scalars, first, count);
        }
        if (type.base() == BaseType.BOOL) {
            Arrays.setAll(scalars, i -> builder.op(Op.INE, access.bitSize(), scalars[i], builder.int32(0)));
        }
        return builder.vector(scalars);
    }

    private Value[] loadRun(int offset, int bytes) {
        Value[] units = new Value[Math.max(1, bytes / WORD_BYTES)];
        for (int first = 0; first < units.length; first += maxWords) {
            int width = Math.min(maxWords, units.length - first);
            Value loaded = builder.emit(draft(offset + first * WORD_BYTES), unitSize(bytes), width);
            System.arraycopy(builder.components(loaded), 0, units, first, width);
        }
        return builder.bitcast(units, type.bitSize());
    }

    private void store() {
        Value data = access.operand(Role.DATA);
        for (int mask = access.get(Attribute.WRITE_MASK); mask != 0; ) {
            int first = Integer.numberOfTrailingZeros(mask);
            Value[] scalars = new Value[runLength(first, Integer.numberOfTrailingZeros(~(mask >>> first)))];
            Arrays.setAll(scalars, i -> stored(builder.component(data, first + i)));
            Value[] units = builder.bitcast(scalars, unitSize(scalars.length * componentBytes));
            for (int i = 0; i < units.length; i += maxWords) {
                Value piece = builder.vector(Arrays.copyOfRange(units, i, Math.min(units.length, i + maxWords)));
                builder.emit(draft(first * stride + i * WORD_BYTES).with(Role.DATA, piece));
            }
            mask &= -1 << (first + scalars.length);
        }
    }

    private Value stored(Value scalar) {
        return type.base() == BaseType.BOOL ? builder.op(Op.B2I, Layouts.BOOLEAN_BITS, scalar) : scalar;
    }

    private Value atomic() {
        Intrinsic.Draft draft = draft(0).with(Role.DATA, access.operand(Role.DATA))
                .with(Attribute.ATOMIC, access.get(Attribute.ATOMIC));
        if (access.has(Role.EXPECTED)) {
            draft.with(Role.EXPECTED, access.operand(Role.EXPECTED));
        }
        return builder.emit(draft, access.bitSize(), 1);
    }

    private static int unitSize(int runBytes) {
        return Math.min(runBytes, WORD_BYTES) * Byte.SIZE;
    }

    /** How many of the available components, from one of them on, fill aligned words; or else 1. */
    private int runLength(int first, int available) {
        if (stride != componentBytes || alignment.plus((long) first * stride).bytes() < WORD_BYTES) {
            return 1;
        }
        return Math.max(1, (available * componentBytes & -WORD_BYTES) / componentBytes);
    }

    private Intrinsic.Draft draft(int offset) {
        Alignment here = alignment.plus(offset);
        Intrinsic.Draft draft = Intrinsic.of(place.counterpart(access.op()))
                .with(Role.ADDRESS, place.address(builder, offset))
                .with(Attribute.ACCESS, access.get(Attribute.ACCESS))
                .with(Attribute.ALIGN_MUL, here.multiple())
                .with(Attribute.ALIGN_OFFSET, here.offset())
                .with(Attribute.EXTENT, place.extent());
        return place.resource() == null ? draft : draft.with(Role.RESOURCE, place.resource());
    }
}
