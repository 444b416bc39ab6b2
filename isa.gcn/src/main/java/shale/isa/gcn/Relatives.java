package shale.isa.gcn;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds opcodes by number, and those related to another by the regularities of the numbering. */
final class Relatives {
    private static final int NUMBERS = 1024;
    private static final int FORMATS = Format.values().length;
    private static final int FIRST_INTEGER_COMPARE = 160;

    private static final @Nullable Opcode[] BY_NUMBER = index();

    private Relatives() {}

    private static @Nullable Opcode[] index() {
        @Nullable Opcode[] table = new Opcode[FORMATS * NUMBERS];
        for (Opcode opcode : Opcode.values()) {

            table[opcode.format().ordinal() * NUMBERS + opcode.number()] = opcode;
        }
        return table;
    }

    static @Nullable Opcode find(Format format, int number, Chip chip) {
        Opcode opcode = BY_NUMBER[format.ordinal() * NUMBERS + number];
        if (chip == Chip.GFX803 && opcode != null && opcode.has(Trait.GFX9)) {
            // What gfx900 calls legacy is all that gfx803 has.
            opcode = Opcode.valueOf(opcode.name().replace("_LEGACY", ""));
        }
        return opcode != null && opcode.existsOn(chip) && opcode.number(chip) == number ? opcode : null;
    }

    static @Nullable Opcode commuted(Opcode opcode) {
        if (opcode.has(Trait.COMMUTES)) {
            return opcode;
        }
        int number = opcode.number();
        if (isVectorOrdering(opcode)) {
            // Bit 0 of the condition is "less" and bit 2 "greater".
            return sibling(opcode, (number & ~5) | (number & 1) << 2 | (number >> 2 & 1));
        }
        if (isScalarOrdering(opcode)) {
            int condition = number % 6;
            return sibling(opcode, condition < 2 ? number : condition < 4 ? number + 2 : number - 2);
        }
        return switch (opcode) {
            case V_SUB_F32, V_SUB_F16, V_SUB_U16, V_SUB_U32, V_SUB_CO_U32, V_SUBB_CO_U32 -> sibling(opcode, number + 1);
            case V_SUBREV_F32, V_SUBREV_F16, V_SUBREV_U16, V_SUBREV_U32, V_SUBREV_CO_U32, V_SUBBREV_CO_U32 ->
                sibling(opcode, number - 1);
            default -> null;
        };
    }

    static @Nullable Opcode inverted(Opcode opcode) {
        int number = opcode.number();
        if (isVectorOrdering(opcode)) {
            return sibling(opcode, number ^ (number < FIRST_INTEGER_COMPARE ? 15 : 7));
        }
        if (opcode.format() != Format.SOPC) {
            return null;
        }
        // The orderings run eq, lg, gt, ge, lt, le.
        int condition = number % 6;
        return sibling(opcode, isScalarOrdering(opcode) && condition >= 2 ? number + 7 - 2 * condition : number ^ 1);
    }

    static Opcode writingExec(Opcode opcode) {
        if (opcode.format() != Format.VOPC) {
            throw new IllegalArgumentException(opcode + " is not a vector comparison");
        }
        return sibling(opcode, opcode.number() | Trait.execBit(opcode.number()));
    }

    private static boolean isVectorOrdering(Opcode opcode) {
        return opcode.format() == Format.VOPC && opcode.number() >= Opcode.V_CMP_LT_F16.number();
    }

    private static boolean isScalarOrdering(Opcode opcode) {
        return opcode.format() == Format.SOPC && opcode.number() <= Opcode.S_CMP_LE_U32.number();
    }

    private static Opcode sibling(Opcode opcode, int number) {
        return Objects.requireNonNull(find(opcode.format(), number, Chip.GFX900));
    }
}
