package shale.backend.gcn.select.emit;

import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.ir.api.opcode.Bits;
import shale.isa.gcn.Opcode;

/**
 * Extracts and extends bits. A value of 8 or 16 bits fills a register whose other bits are arbitrary, so it is extended
 * where that matters. A field of a field is taken straight from the first register.
 */
public final class BitFields {
    private final Emitter emit;

    public BitFields(Emitter emit) {
        this.emit = emit;
    }

    /** A value of up to 32 bits as a whole register. */
    public Operand extend(Operand operand, int size, boolean signed) {
        return extract(operand, 0, size, signed);
    }

    /** The extension of {@code width} bits from {@code offset} up, all of which lie in the register. */
    public Operand extract(Operand operand, int offset, int width, boolean signed) {
        if (width >= Integer.SIZE) {
            return operand;
        }
        if (Literals.isConstant(operand)) {
            long bits = Bits.truncate(Literals.bits(operand) >>> offset, width);
            return Literals.of((int) (signed ? Bits.signed(bits, width) : bits));
        }
        Views.BitField inner = emit.views().field(operand);
        if (inner == null) {
            return emitField(new Views.BitField(operand, offset, width, signed), Integer.SIZE);
        }
        int available = inner.width() - offset;
        if (available <= 0 && !inner.signed()) {
            return Literals.ZERO;
        }
        if (width > available && inner.signed() && (!signed || available <= 0)) {
            return emitField(new Views.BitField(operand, offset, width, signed), Integer.SIZE);
        }
        Views.BitField field = new Views.BitField(
                inner.base(),
                inner.offset() + offset,
                Math.min(width, available),
                width > available ? inner.signed() : signed);
        if (offset == 0 && field.width() == inner.width() && field.signed() == inner.signed()) {
            return operand;
        }
        boolean ownWidth = inner.base().equals(operand) && inner.signed() == field.signed();
        return emitField(field, ownWidth ? inner.width() : Integer.SIZE);
    }

    /** Takes a field of a register that is already extended, in the field's way, from {@code top} bits. */
    private Operand emitField(Views.BitField field, int top) {
        Operand base = field.base();
        Operand offset = Literals.of(field.offset());
        boolean scalar = Emitter.areScalar(base);
        Operand result;
        if (field.offset() + field.width() == top) {
            result = scalar
                    ? emit.scalar(field.signed() ? Opcode.S_ASHR_I32 : Opcode.S_LSHR_B32, base, offset)
                    : emit.vector(field.signed() ? Opcode.V_ASHRREV_I32 : Opcode.V_LSHRREV_B32, offset, base);
        } else if (field.offset() == 0 && !field.signed()) {
            result = emit.either(Opcode.S_AND_B32, Opcode.V_AND_B32, Literals.of((int) Bits.mask(field.width())), base);
        } else if (scalar) {
            Operand place = Literals.of(field.width() << Short.SIZE | field.offset());
            result = emit.scalar(field.signed() ? Opcode.S_BFE_I32 : Opcode.S_BFE_U32, base, place);
        } else {
            Opcode opcode = field.signed() ? Opcode.V_BFE_I32 : Opcode.V_BFE_U32;
            result = emit.vector(opcode, base, offset, Literals.of(field.width()));
        }
        emit.views().record(result, field);
        return result;
    }

    /** Notes that a value just made is the extension of its low bits. */
    public Operand extended(Operand fresh, int width, boolean signed) {
        if (width < Integer.SIZE && !Literals.isConstant(fresh) && emit.views().field(fresh) == null) {
            emit.views().record(fresh, new Views.BitField(fresh, 0, width, signed));
        }
        return fresh;
    }

    /** How many of a register's low bits may be set. */
    public int activeBits(Operand operand) {
        if (Literals.isConstant(operand)) {
            return Long.SIZE - Long.numberOfLeadingZeros(Literals.bits(operand));
        }
        Views.BitField field = emit.views().field(operand);
        return field == null || field.signed() ? Integer.SIZE : field.width();
    }

    /** The register whose high half an operand's low half is, if it is known to be one. */
    public @Nullable Operand highHalfOf(Operand operand) {
        Views.BitField field = emit.views().field(operand);
        return field != null && field.offset() == Short.SIZE && field.width() == Short.SIZE ? field.base() : null;
    }

    /** The register that an operand's low half comes from. */
    public Operand lowHalfOf(Operand operand) {
        Views.BitField field = emit.views().field(operand);
        return field != null && field.offset() == 0 && field.width() >= Short.SIZE ? field.base() : operand;
    }
}
