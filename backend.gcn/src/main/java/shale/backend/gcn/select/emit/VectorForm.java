package shale.backend.gcn.select.emit;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Registers;
import shale.ir.api.opcode.Bits;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Modifiers;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;

/**
 * One vector instruction on its way to an encoding. It takes source modifiers and SDWA selects from what is known of its
 * operands, then copies operands until it reads at most one scalar value, which is all that the constant bus carries.
 */
final class VectorForm {
    private final Emitter emit;
    private final Output output;
    private final Operand[] sources;
    private Opcode opcode;
    private int negated;
    private int absolute;

    VectorForm(Emitter emit, Opcode opcode, Output output, Operand[] sources) {
        this.emit = emit;
        this.opcode = opcode;
        this.output = output;
        this.sources = Arrays.copyOf(sources, sources.length, Operand[].class);
    }

    GcnInstruction emit() {
        for (int i = 0; i < Math.min(sources.length, opcode.sourceCount()); i++) {
            absorbSign(i);
            skipExtension(i);
        }
        dropNegations();
        Views.BitField first = selectable(0);
        Views.BitField second = selectable(1);
        GcnInstruction instruction = (first != null || second != null) && allowsSelects(first, second)
                ? emitSelecting(first, second)
                : emitWhole();
        setIfUsed(instruction, Field.NEG, negated);
        setIfUsed(instruction, Field.ABS, absolute);
        setIfUsed(instruction, Field.OUTPUT_MODIFIER, output.scale());
        setIfUsed(instruction, Field.CLAMP, output.clamp() ? 1 : 0);
        return instruction;
    }

    private static void setIfUsed(GcnInstruction instruction, Field field, int value) {
        if (value != 0) {
            instruction.set(field, value);
        }
    }

    private OperandType type(int source) {
        return source < opcode.sourceCount() ? opcode.sourceType(source) : OperandType.MASK;
    }

    private int bits(int source) {
        return type(source).is16Bit() ? Short.SIZE : type(source).registers() * Integer.SIZE;
    }

    private void absorbSign(int source) {
        Views.Sign sign = emit.views().sign(sources[source], bits(source));
        if (sign != null
                && Modifiers.takesSign(opcode, source)
                && opcode.format() != Format.VOP3P
                && !(sign.absolute() && opcode.type(Field.CARRY) != OperandType.NONE)) {
            sources[source] = sign.base();
            negated |= (sign.negated() ? 1 : 0) << source;
            absolute |= (sign.absolute() ? 1 : 0) << source;
        }
    }

    /** A 16-bit source does not look at the bits that an extension would set. */
    private void skipExtension(int source) {
        if (type(source).is16Bit() && opcode.format() != Format.VOP3P) {
            Views.BitField field = emit.views().field(sources[source]);
            if (field != null && field.offset() == 0 && field.width() >= Short.SIZE) {
                sources[source] = field.base();
            } else if (Literals.isConstant(sources[source])) {
                sources[source] = Literals.sized(Literals.bits(sources[source]), Short.SIZE);
            }
        }
    }

    /** Only the forms without modifiers take a literal, and they are shorter. */
    private void dropNegations() {
        int pair = negated & 3;
        if (pair == 0) {
            return;
        }
        if (opcode == Opcode.V_MUL_F32 || opcode == Opcode.V_MUL_F16 || opcode == Opcode.V_MAD_F32) {
            int other = pair == 1 ? 1 : 0;
            if (pair == 3) {
                negated &= ~3;
            } else if (Literals.isConstant(sources[other]) && !Literals.isZero(sources[other])) {
                sources[other] = Literals.sized(Literals.bits(sources[other]) ^ Bits.signBit(bits(other)), bits(other));
                negated &= ~3;
            }
        } else if (pair != 3 && (opcode == Opcode.V_ADD_F32 || opcode == Opcode.V_ADD_F16)) {
            boolean half = opcode == Opcode.V_ADD_F16;
            Opcode subtract = half ? Opcode.V_SUB_F16 : Opcode.V_SUB_F32;
            opcode = pair == 2 ? subtract : Objects.requireNonNull(subtract.commuted());
            negated = 0;
        }
    }

    private Views.@Nullable BitField selectable(int source) {
        if (source >= sources.length) {
            return null;
        }
        Views.BitField field = emit.views().field(sources[source]);
        if (field == null || !field.isSelectable() || field.base().equals(sources[source])) {
            return null;
        }
        OperandType type = type(source);
        return !type.isFloat() || (type == OperandType.F16 && field.width() == Short.SIZE) ? field : null;
    }

    /** SDWA has no literal, and on gfx803 reads only VGPRs. */
    private boolean allowsSelects(Views.@Nullable BitField first, Views.@Nullable BitField second) {
        if (sources.length > 2 || output.scale() != 0 || !opcode.supports(Format.SDWA, emit.chip())) {
            return false;
        }
        int scalars = 0;
        for (int i = 0; i < sources.length; i++) {
            Views.BitField field = i == 0 ? first : second;
            Operand source = field == null ? sources[i] : field.base();
            if (isLiteral(i) || (emit.chip() == Chip.GFX803 && !Registers.isVector(source))) {
                return false;
            }
            scalars += Registers.isScalar(source) ? 1 : 0;
        }
        return scalars < 2;
    }

    private GcnInstruction emitSelecting(Views.@Nullable BitField first, Views.@Nullable BitField second) {
        int extended = 0;
        for (int i = 0; i < sources.length; i++) {
            Views.BitField field = i == 0 ? first : second;
            if (field != null) {
                sources[i] = field.base();
                extended |= field.signed() && !type(i).isFloat() ? 1 << i : 0;
            }
        }
        GcnInstruction instruction = emit.verbatim(opcode, sources).format(Format.SDWA);
        if (first != null) {
            instruction.set(Field.SRC0_SELECT, first.select());
        }
        if (second != null) {
            instruction.set(Field.SRC1_SELECT, second.select());
        }
        setIfUsed(instruction, Field.SIGN_EXTEND, extended);
        return instruction;
    }

    private GcnInstruction emitWhole() {
        for (int victim = surplusScalar(); victim >= 0; victim = surplusScalar()) {
            replace(sources[victim], emit.toVector(sources[victim]));
        }
        for (int i = 0; i < sources.length; i++) {
            if (isLiteral(i)) {
                placeLiteral(i);
                break;
            }
        }
        return emit.verbatim(opcode, sources);
    }

    private void replace(Operand old, Operand replacement) {
        for (int i = 0; i < sources.length; i++) {
            if (sources[i].equals(old) && type(i) != OperandType.MASK) {
                sources[i] = replacement;
            }
        }
    }

    private boolean isLiteral(int source) {
        return Literals.isLiteral(sources[source], type(source));
    }

    /** While several values need the constant bus, the source that is cheapest to move off it; otherwise -1. */
    private int surplusScalar() {
        int first = -1;
        boolean crowded = false;
        for (int i = 0; i < sources.length; i++) {
            if (needsBus(i)) {
                crowded |= first >= 0 && (!sources[first].equals(sources[i]) || type(i) == OperandType.MASK);
                first = first < 0 ? i : first;
            }
        }
        return crowded ? cheapestToCopy() : -1;
    }

    private int cheapestToCopy() {
        int victim = -1;
        int cheapest = Integer.MAX_VALUE;
        for (int i = sources.length - 1; i >= 0; i--) {
            if (needsBus(i) && type(i) != OperandType.MASK && copyCost(i) < cheapest) {
                victim = i;
                cheapest = copyCost(i);
            }
        }
        return victim;
    }

    private boolean needsBus(int source) {
        return Registers.isScalar(sources[source]) || isLiteral(source);
    }

    /** A literal may need a move in any case, while an SGPR that stays costs nothing. */
    private int copyCost(int source) {
        return emit.recentVectorCopy(sources[source]) != null ? 0 : isLiteral(source) ? 1 : 2;
    }

    private void placeLiteral(int source) {
        Operand literal = sources[source];
        boolean plain = negated == 0 && absolute == 0 && output.isPlain() && Emitter.size(literal) == 1;
        if (plain && (opcode == Opcode.V_MAD_F32 ? placeInMultiplyAdd(source) : placeFirst(source))) {
            return;
        }
        Operand copy = emit.recentVectorCopy(literal);
        replace(literal, copy != null ? copy : emit.inScalarRegisters(literal));
    }

    private boolean placeFirst(int source) {
        Format format = opcode.format();
        if (format != Format.VOP2 && format != Format.VOPC) {
            return format == Format.VOP1;
        }
        if (source > 1 || !Registers.isVector(sources[1 - source])) {
            return false;
        }
        Opcode placed = source == 0 ? opcode : opcode.commuted();
        if (placed == null) {
            return false;
        }
        opcode = placed;
        swapFactorsIf(source == 1);
        return true;
    }

    private boolean placeInMultiplyAdd(int source) {
        if (source == 2 && !isLiteral(0) && !isLiteral(1) && !Emitter.areScalar(sources[0], sources[1])) {
            swapFactorsIf(!Registers.isVector(sources[1]));
            opcode = Opcode.V_MADAK_F32;
            return true;
        }
        if (source < 2 && !isLiteral(1 - source) && Registers.isVector(sources[2])) {
            swapFactorsIf(source == 0);
            opcode = Opcode.V_MADMK_F32;
            return true;
        }
        return false;
    }

    private void swapFactorsIf(boolean condition) {
        if (condition) {
            Operand first = sources[0];
            sources[0] = sources[1];
            sources[1] = first;
        }
    }
}
