package shale.isa.gcn;

import java.util.Arrays;

/** One arrangement of an instruction's bits. It is built by chained calls, each of which returns a new layout. */
final class Layout {
    private final Format format;
    private final int words;
    private final long fixedMask;
    private final long fixedBits;
    private final Slice number;
    private final Slice[] slices;
    private final long fields;

    private Layout(Format format, int words, long fixedMask, long fixedBits, Slice number, Slice[] slices) {
        this.format = format;
        this.words = words;
        this.fixedMask = fixedMask;
        this.fixedBits = fixedBits;
        this.number = number;
        this.slices = slices;
        long all = Field.LITERAL.bit() | Field.ADDRESS_COUNT.bit();
        for (Slice slice : slices) {
            all |= slice.field().bit();
        }
        this.fields = all;
    }

    /** A layout whose first word starts with the binary digits of {@code prefix}. */
    static Layout of(Format format, int words, String prefix, int numberPosition, int numberWidth) {
        Slice number = new Slice(Field.IMMEDIATE, Slice.Kind.UNSIGNED, numberPosition, numberWidth, 0);
        return new Layout(format, words, 0, 0, number, new Slice[0])
                .fix(Integer.SIZE - prefix.length(), prefix.length(), Integer.parseInt(prefix, 2));
    }

    /** The two-word layout that a special value in the place of the first source selects. */
    Layout extend(Format longer, int marker) {
        return new Layout(longer, 2, fixedMask, fixedBits, number, slices).fix(0, 9, marker);
    }

    Layout fix(int position, int width, long value) {
        long mask = ((1L << width) - 1) << position;
        return new Layout(format, words, fixedMask | mask, fixedBits | value << position, number, slices);
    }

    Layout put(Field field, int position, int width) {
        return put(field, Slice.Kind.UNSIGNED, position, width);
    }

    Layout put(Field field, Slice.Kind kind, int position, int width) {
        return with(new Slice(field, kind, position, width, 0));
    }

    Layout vgpr(Field field, int position) {
        return put(field, Slice.Kind.VGPR, position, 8);
    }

    Layout flag(Field field, int position) {
        return put(field, position, 1);
    }

    Layout bit(Field field, int source, int position) {
        return with(new Slice(field, Slice.Kind.BIT, position, 1, source));
    }

    Layout implied(Field field, Slice.Kind kind) {
        return put(field, kind, 0, 0);
    }

    private Layout with(Slice slice) {
        Slice[] longer = Arrays.copyOf(slices, slices.length + 1);
        longer[slices.length] = slice;
        return new Layout(format, words, fixedMask, fixedBits, number, longer);
    }

    Format format() {
        return format;
    }

    int words() {
        return words;
    }

    boolean matches(long bits) {
        return (bits & fixedMask) == fixedBits;
    }

    int number(long bits) {
        return (int) ((bits & number.mask()) >>> number.position());
    }

    /** The bits of an instruction. Throws if a field has no place here or a value does not fit. */
    long write(Instruction instruction, int opcodeNumber) {
        Opcode opcode = instruction.opcode();
        long bits = fixedBits | (long) opcodeNumber << number.position();
        long present = instruction.present() & ~tiedBit(opcode);
        if ((present & ~fields) != 0) {
            throw unfit(instruction, Field.at(Long.numberOfTrailingZeros(present & ~fields)));
        }
        for (Slice slice : slices) {
            if ((present & slice.field().bit()) != 0) {
                int value = instruction.get(slice.field());
                bits |= slice.write(value);
                if (slice.kind() != Slice.Kind.BIT && slice.read(bits, opcode) != value) {
                    throw unfit(instruction, slice.field());
                }
            }
        }
        return bits;
    }

    /** Sets the instruction's fields, and returns the set bits that belong to no field. */
    long read(long bits, Instruction instruction) {
        Opcode opcode = instruction.opcode();
        long rest = (words == 1 ? bits & 0xffffffffL : bits) & ~fixedMask & ~number.mask();
        long seen = 0;
        for (Slice slice : slices) {
            Field field = slice.field();
            rest &= ~slice.mask();
            if (!field.isOperand() || opcode.type(field) != OperandType.NONE) {
                int earlier = (seen & field.bit()) != 0 ? instruction.get(field) : 0;
                instruction.set(field, earlier | slice.read(bits, opcode));
                seen |= field.bit();
            }
        }
        return rest;
    }

    private static long tiedBit(Opcode opcode) {
        return opcode.has(Trait.TIED) ? Field.source(opcode.sourceCount() - 1).bit() : 0;
    }

    private IllegalArgumentException unfit(Instruction instruction, Field field) {
        return new IllegalArgumentException(
                format + " cannot hold " + field + " = " + instruction.get(field) + " of " + instruction.opcode());
    }
}
