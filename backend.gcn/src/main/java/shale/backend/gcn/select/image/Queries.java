package shale.backend.gcn.select.image;

import java.util.List;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.emit.BitFields;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.backend.gcn.select.memory.Descriptors;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Type;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.BufferDescriptor;

/** Selects questions about the size of a buffer or an image. */
public final class Queries {
    private static final int SIZE_WORD = 2;
    private static final int STRIDE_BITS = 14;
    private static final int LEVELS_CHANNEL = 3;

    /** In an image's descriptor, where a multisampled one keeps the logarithm of its sample count. */
    private static final int SAMPLES_WORD = 3;

    private static final int SAMPLES_OFFSET = 16;
    private static final int SAMPLES_BITS = 4;

    private final Emitter emit;
    private final Values values;
    private final BitFields fields;
    private final Integers integers;
    private final Descriptors descriptors;
    private final ImageInstructions instructions;

    public Queries(Selection selection, Integers integers, Descriptors descriptors) {
        emit = selection.emit();
        values = selection.values();
        fields = selection.fields();
        this.integers = integers;
        this.descriptors = descriptors;
        instructions = new ImageInstructions(selection, descriptors);
    }

    public void select(Intrinsic query) {
        switch (query.op()) {
            case BUFFER_SIZE -> values.define(query, descriptor(query)[SIZE_WORD]);
            case IMAGE_SAMPLES -> {
                Operand logarithm =
                        fields.extract(descriptor(query)[SAMPLES_WORD], SAMPLES_OFFSET, SAMPLES_BITS, false);
                values.define(query, integers.shiftLeft(Literals.of(1), logarithm));
            }
            case IMAGE_LEVELS -> values.define(query, information(query, 1 << LEVELS_CHANNEL)[LEVELS_CHANNEL]);
            default -> {
                if (query.image().dimension() == Type.Dimension.BUFFER) {
                    values.define(query, texels(descriptor(query)));
                } else {
                    instructions.define(query, size(query), false);
                }
            }
        }
    }

    private Operand[] descriptor(Intrinsic query) {
        return emit.words(descriptors.resource(query));
    }

    private Operand[] information(Intrinsic query, int channels) {
        Operand level = query.has(Role.LOD) ? values.of(query, Role.LOD) : Literals.ZERO;
        return instructions.read(query, Opcode.IMAGE_GET_RESINFO, List.of(level), channels);
    }

    private Operand[] size(Intrinsic query) {
        Type.Image image = query.image();
        int used = Values.usedComponents(query);
        if (instructions.hasHiddenAxis(image)) {
            Operand[] size = information(query, used & 1 | (used & 2) << 1);
            size[1] = size[2];
            return size;
        }
        Operand[] size = information(query, used);
        if (image.dimension() == Type.Dimension.CUBE && image.arrayed()) {
            // The hardware counts faces.
            size[2] = integers.binary(Op.USHR, Integer.SIZE, third(size[2]), Literals.of(1));
        }
        return size;
    }

    /** On gfx803 the size of a texel buffer is in bytes. Its stride is a power of two, or 12. */
    private Operand texels(Operand[] descriptor) {
        if (emit.chip() == Chip.GFX900) {
            return descriptor[SIZE_WORD];
        }
        Operand stride = fields.extract(descriptor[1], BufferDescriptor.STRIDE_SHIFT, STRIDE_BITS, false);
        Operand units = integers.binary(
                Op.USHR, Integer.SIZE, descriptor[SIZE_WORD], emit.scalar(Opcode.S_FF1_I32_B32, stride));
        return emit.select(emit.vector(Opcode.V_CMP_EQ_U32, stride, Literals.of(12)), third(units), units);
    }

    private Operand third(Operand number) {
        Operand twoThirds = integers.binary(Op.UMUL_HIGH, Integer.SIZE, number, Literals.of(0xaaaaaaab));
        return integers.binary(Op.USHR, Integer.SIZE, twoThirds, Literals.of(1));
    }
}
