package shale.lower.alu;

import java.util.List;
import java.util.Map;
import java.util.Set;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Target;
import shale.ir.api.type.BaseType;

/** Made-up targets that between them take each alternative of each lowering. */
enum Machine {
    /** The base set that the manual lists, and nothing more. */
    BARE("imul ffloor frsq f2f ige uge ine fne inot", ""),
    /** The other choice wherever the base set leaves one. */
    OTHER("umul_low ftrunc fsqrt f2f_rtz uclz bit_count fneg fabs", ""),
    /** A small machine with 16-bit arithmetic, a partial multiplier and no doubles. */
    MOBILE(
            "umul_low imadsh_mix16 imul24 imad24 ffloor frsq f2f_rtne ufind_msb ige uge ine fne inot fneg fabs imin imax",
            "iadd isub iand ior ixor inot ishl ushr ishr bcsel ieq ine ilt ult fadd fmul fneg frcp flt"),
    /** A large machine with fields and high multiplies. */
    DESKTOP(
            "imul umul_high imul_high ubfe ibfe bfm bitfield_select uadd_sat ffloor ftrunc frsq fsqrt ffma ldexp f2f"
                    + " f2f_rtz f2f_rtne ufind_msb bit_count ige uge ine fne inot fneg fabs imin imax umin umax b2i",
            "iadd isub imul iand ior ixor fadd fmul ffma");

    private static final List<String> INTEGER_BASE = words("iadd isub iand ior ixor ishl ishr ushr bcsel ieq ilt ult");
    private static final List<String> FLOAT_BASE = words("fadd fmul fmin fmax frcp fexp2 flog2 fsin fcos flt fge feq");
    private static final List<String> MOVES =
            words("vec pack_64_2x32_split unpack_64_2x32_split_x unpack_64_2x32_split_y");

    private final String extras;
    private final String halves;

    Machine(String extras, String halves) {
        this.extras = extras;
        this.halves = halves;
    }

    Target target() {
        Set<String> extra = Set.copyOf(words(extras));
        Set<String> half = Set.copyOf(words(halves));
        Target.NativeOperations operations = (opcode, from, to) -> takes(opcode, from, to, extra, half);
        return new Target(name(), 64, Set.of(IrProperties.NATIVE_OPERATIONS), operations, Set.of(), Map.of());
    }

    private boolean takes(Opcode opcode, int from, int to, Set<String> extra, Set<String> half) {
        String name = opcode.mnemonic();
        boolean real = (from == 64 && opcode.operand(0).base() == BaseType.FLOAT)
                || (to == 64 && opcode.result().base() == BaseType.FLOAT);
        if (real && this == MOBILE) {
            return false;
        }
        if (name.startsWith("f2f")) {
            return extra.contains(name) && (from == 32) != (to == 32);
        }
        if (opcode == Op.I2I || opcode == Op.U2U) {
            return (from == 32 && to < 32 && opcode == Op.U2U) || (from < 32 && to == 32);
        }
        if (opcode == Op.F2I || opcode == Op.F2U || opcode == Op.I2F || opcode == Op.U2F) {
            return opcode == Op.F2I || opcode == Op.F2U ? from >= 32 && to == 32 : from == 32 && to >= 32;
        }
        boolean listed = INTEGER_BASE.contains(name) || FLOAT_BASE.contains(name) || extra.contains(name);
        return MOVES.contains(name)
                || switch (from) {
                    case 1 -> opcode == Op.IAND || opcode == Op.IOR || opcode == Op.IXOR;
                    case 16 -> half.contains(name);
                    case 32 -> listed && (opcode != Op.B2I || to == 32);
                    case 64 -> listed && name.startsWith("f");
                    default -> false;
                };
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }
}
