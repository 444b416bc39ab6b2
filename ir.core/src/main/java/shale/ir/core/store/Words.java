package shale.ir.core.store;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Attribute;
import shale.ir.api.Operation;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.type.Access;
import shale.ir.api.type.BaseType;

/** The spellings that the printer and the parser share. Everything is stored by name, never by ordinal. */
final class Words {
    /** The names of the bits of {@link Operation#flags}. */
    static final List<String> OPERATION_FLAGS = List.of("exact", "relaxed");

    /** The names of the bits of {@link Variable#flags}. */
    static final List<String> VARIABLE_FLAGS = Stream.concat(
                    Access.NAMES.stream(), Stream.of("invariant", "relaxed", "default_block", "assigned_binding"))
            .toList();

    private static final List<String> SPACES =
            Stream.of(Space.values()).map(Words::of).toList();

    private Words() {}

    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The names of an attribute's bits, or none if it is no set of flags. */
    static List<String> bitsOf(Attribute attribute) {
        return attribute == Attribute.ACCESS ? Access.NAMES : attribute == Attribute.SPACES ? SPACES : List.of();
    }

    static String flags(int flags, List<String> names, String separator) {
        StringJoiner words = new StringJoiner(separator);
        for (int bit = 0; bit < names.size(); bit++) {
            if ((flags >> bit & 1) != 0) {
                words.add(names.get(bit));
            }
        }
        return words.toString();
    }

    /** {@code 32} for a scalar, {@code 32x4} for a vector. */
    static String shape(int bitSize, int width) {
        return width == 1 ? Integer.toString(bitSize) : bitSize + "x" + width;
    }

    /** An opcode with the width or result size in its name, as in {@code vec4} and {@code f2f16_rtz}. */
    static String spell(Operation operation) {
        Opcode opcode = operation.opcode();
        String mnemonic = opcode.mnemonic();
        if (opcode == Op.VEC) {
            return mnemonic + operation.width();
        }
        if (!(opcode instanceof Op)
                || !opcode.result().isFree()
                || opcode.result().base() == BaseType.BOOL) {
            return mnemonic;
        }
        int suffix = mnemonic.contains("_") ? mnemonic.indexOf('_') : mnemonic.length();
        return mnemonic.substring(0, suffix) + operation.bitSize() + mnemonic.substring(suffix);
    }

    /** One scalar, as the kind of number that it is likely to be. Any spelling gives back the same bits. */
    static String scalar(long bits, int bitSize, @Nullable BaseType reading) {
        if (bitSize == 1) {
            return bits == 0 ? "false" : "true";
        }
        double real = reading == BaseType.FLOAT && bitSize >= 16 ? Floats.value(bits, bitSize) : Double.NaN;
        if (Double.isFinite(real)) {
            String brief = Float.toString((float) real);
            return Floats.bits(Double.parseDouble(brief), bitSize) == bits ? brief : Double.toString(real);
        }
        long signed = Bits.signed(bits, bitSize);
        return signed > -65_536 && signed <= 65_536 ? Long.toString(signed) : "0x" + Long.toHexString(bits);
    }
}
