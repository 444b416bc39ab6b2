package shale.backend.llvm;

import java.util.HexFormat;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;

/** An operand in LLVM IR. Its string form has its type in front. */
sealed interface Term {
    Term TRUE = new Literal(LlvmType.BOOLEAN, 1);
    Term FALSE = new Literal(LlvmType.BOOLEAN, 0);
    Term ZERO = word(0);

    LlvmType type();

    /** Its spelling without the type. */
    String text();

    static Term word(int bits) {
        return new Literal(LlvmType.WORD, Integer.toUnsignedLong(bits));
    }

    static Term integer(long bits, int size) {
        return new Literal(LlvmType.integer(size), size < Long.SIZE ? Bits.truncate(bits, size) : bits);
    }

    static Term real(double value, int size) {
        return new Literal(LlvmType.real(size), Floats.bits(value, size));
    }

    static Term flag(boolean value) {
        return value ? TRUE : FALSE;
    }

    /** A value with a name, or {@code poison}. */
    record Named(LlvmType type, String text) implements Term {
        @Override
        public String toString() {
            return type + " " + text;
        }
    }

    /** A scalar constant, with its bits zero-extended. */
    record Literal(LlvmType type, long bits) implements Term {
        /** A float is spelled as the double that equals it, which would lose a NaN's payload. */
        @Override
        public String text() {
            int size = type.bits();
            if (type.kind() == LlvmType.Kind.INTEGER) {
                if (size > Long.SIZE) {
                    return Long.toUnsignedString(bits);
                }
                return size == 1 ? Boolean.toString(bits != 0) : Long.toString(Bits.signed(bits, size));
            }
            if (size == Short.SIZE) {
                return "0xH" + hexadecimal(bits).substring(12);
            }
            double value = Floats.value(bits, size);
            if (Double.isNaN(value)) {
                return "bitcast (" + integer(bits, size) + " to " + type + ")";
            }
            return value == (int) value && Math.abs(value) < 1e6
                    ? Double.toString(value)
                    : "0x" + hexadecimal(Double.doubleToRawLongBits(value));
        }

        private static String hexadecimal(long bits) {
            return HexFormat.of().withUpperCase().toHexDigits(bits);
        }

        @Override
        public String toString() {
            return type + " " + text();
        }
    }
}
