package shale.launcher.run;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import shale.ir.api.Placement;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;

/** Finds the scalars of a type that has a layout, and reads their values from text. */
public final class Scalars {
    /** One scalar, at an offset in bytes or in slots. */
    public record Field(int offset, BaseType base, int bitSize) {
        public int bytes() {
            return bitSize / Byte.SIZE;
        }
    }

    private Scalars() {}

    /** Returns the scalars of a value at an offset, by members, elements, columns and components. */
    public static List<Field> of(Type type, int offset) {
        List<Field> fields = new ArrayList<>();
        collect(type, offset, fields);
        return fields;
    }

    /** Returns the bytes up to the end of a type's last scalar. An unsized array counts as empty. */
    public static int size(Type type) {
        return of(type, 0).stream()
                .mapToInt(field -> field.offset() + field.bytes())
                .max()
                .orElse(0);
    }

    /** Returns the scalars of an input or output, by their first slots. */
    public static List<Field> inSlots(Variable variable) {
        Placement.Slot place = (Placement.Slot) variable.placement();
        List<Field> fields = new ArrayList<>();
        int first = 4 * place.location() + place.component();
        for (Type.Vector vector : vectors(variable.type()).toList()) {
            int words = vector.bitSize() == Long.SIZE ? 2 : 1;
            for (int component = 0; component < vector.width(); component++) {
                fields.add(new Field(first + component * words, vector.base(), vector.bitSize()));
            }
            first += vector.width() * words > 4 ? 8 : 4;
        }
        return fields;
    }

    private static Stream<Type.Vector> vectors(Type type) {
        if (type instanceof Type.Struct struct) {
            return struct.members().stream().flatMap(member -> vectors(member.type()));
        }
        if (type instanceof Type.Vector vector) {
            return Stream.of(vector);
        }
        int count = type instanceof Type.Matrix matrix ? matrix.columns() : ((Type.Array) type).length();
        return Collections.nCopies(count, type.element()).stream().flatMap(Scalars::vectors);
    }

    private static void collect(Type type, int offset, List<Field> fields) {
        if (type instanceof Type.Struct struct) {
            struct.members().forEach(member -> collect(member.type(), offset + member.offset(), fields));
        } else if (type instanceof Type.Array array) {
            for (int index = 0; index < array.length(); index++) {
                collect(array.element(), offset + index * array.stride(), fields);
            }
        } else if (type instanceof Type.Matrix matrix) {
            int stride = matrix.rowMajor() ? matrix.bitSize() / Byte.SIZE : matrix.stride();
            for (int column = 0; column < matrix.columns(); column++) {
                collect(matrix.element(), offset + column * stride, fields);
            }
        } else if (type instanceof Type.Vector vector) {
            int stride = vector.stride() != 0 ? vector.stride() : vector.bitSize() / Byte.SIZE;
            for (int component = 0; component < vector.width(); component++) {
                fields.add(new Field(offset + component * stride, vector.base(), vector.bitSize()));
            }
        }
    }

    /**
     * Returns the bits of a number. In hexadecimal the word gives the bits themselves, of a float too.
     *
     * @throws InputException if it is not a number
     */
    public static long parse(String word, BaseType base, int bitSize) {
        String text = word.toLowerCase(Locale.ROOT);
        try {
            if (text.contains("0x")) {
                return Bits.truncate(new BigInteger(text.replace("0x", ""), 16).longValue(), bitSize);
            }
            if (base == BaseType.FLOAT) {
                return Floats.bits(
                        Double.parseDouble(text.replace("inf", "Infinity").replace("nan", "NaN")), bitSize);
            }
            return Bits.truncate(new BigInteger(text.replaceFirst("([ul]+|\\.0*)$", "")).longValue(), bitSize);
        } catch (NumberFormatException e) {
            throw new InputException("'" + word + "' is not " + (base == BaseType.FLOAT ? "a number" : "an integer"));
        }
    }
}
