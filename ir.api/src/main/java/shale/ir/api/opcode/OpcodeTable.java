package shale.ir.api.opcode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Value;

/** The opcodes of one pipeline: the built-in ones and those of its plug-ins, by name and by dense id. */
public final class OpcodeTable {
    public static final OpcodeTable BUILT_IN = new OpcodeTable(List.of());

    private final List<Opcode> opcodes;
    private final Map<String, Integer> ids = new HashMap<>();

    /**
     * An opcode as it was spelt.
     *
     * @param freeSize the size of its {@link OperandType#isFree free} place, as in {@code f2f16}, {@code flt32} and
     *     {@code b8csel}; 0 if the spelling leaves it open
     * @param width the width of its operands, as in {@code fdot3} and {@code vec4}; 0 if the spelling leaves it open
     */
    public record Spelling(Opcode opcode, int freeSize, int width) {}

    /** Throws {@link IllegalArgumentException} if two opcodes have one name. */
    public OpcodeTable(List<Opcode> added) {
        List<Opcode> all = new ArrayList<>(Arrays.asList(Op.values()));
        all.addAll(added);
        opcodes = List.copyOf(all);
        for (Opcode opcode : opcodes) {
            if (ids.putIfAbsent(opcode.mnemonic(), ids.size()) != null) {
                throw new IllegalArgumentException("opcode '" + opcode.mnemonic() + "' is declared twice");
            }
        }
    }

    /** Every opcode, at the index of its id. */
    public List<Opcode> opcodes() {
        return opcodes;
    }

    /** A built-in opcode's id is its ordinal in every table. */
    public int id(Opcode opcode) {
        return opcode instanceof Op op ? op.ordinal() : Objects.requireNonNull(ids.get(opcode.mnemonic()));
    }

    public @Nullable Opcode find(String mnemonic) {
        Integer id = ids.get(mnemonic);
        return id == null ? null : opcodes.get(id);
    }

    /** Finds an opcode by its mnemonic, or by a spelling that has a size or a width in it. */
    public @Nullable Spelling resolve(String name) {
        Opcode plain = find(name);
        if (plain != null) {
            return new Spelling(plain, 0, 0);
        }
        for (int size : new int[] {1, 8, 16, 32}) {
            String prefix = "b" + size;
            Spelling rest = name.startsWith(prefix + "csel") || name.startsWith(prefix + "a")
                    ? resolve("b" + name.substring(prefix.length()))
                    : null;
            if (rest != null) {
                return new Spelling(rest.opcode(), size, rest.width());
            }
        }
        return resolveNumbered(name);
    }

    private @Nullable Spelling resolveNumbered(String name) {
        for (int number : new int[] {16, 32, 64, 1, 2, 3, 4, 8}) {
            String digits = Integer.toString(number);
            int at = name.lastIndexOf(digits);
            String tail = at < 0 ? "" : name.substring(at + digits.length());
            Opcode opcode =
                    at < 0 || !(tail.isEmpty() || tail.startsWith("_r")) ? null : find(name.substring(0, at) + tail);
            if (opcode == null) {
                continue;
            }
            if (opcode == Op.VEC || opcode.operand(0).width() == OperandType.ANY_WIDTH) {
                return number > 1 && Value.isWidth(number) ? new Spelling(opcode, 0, number) : null;
            }
            return opcode.result().isFree() && opcode.result().allows(number) ? new Spelling(opcode, number, 0) : null;
        }
        return null;
    }
}
