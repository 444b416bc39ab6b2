package shale.isa.gcn;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rules on operands and modifiers that the encoding would let an instruction break. */
public final class Legality {
    private final Instruction instruction;
    private final Opcode opcode;
    private final Format format;
    private final Chip chip;
    private @Nullable String problem;

    private Legality(Instruction instruction, Chip chip) {
        this.instruction = instruction;
        this.opcode = instruction.opcode();
        this.format = instruction.format();
        this.chip = chip;
    }

    /** The first rule that an encodable instruction breaks, if any. */
    public static Optional<String> problem(Instruction instruction, Chip chip) {
        Legality check = new Legality(instruction, chip);
        for (int i = 0; i < Field.OPERANDS; i++) {
            if (instruction.has(Field.at(i))) {
                check.operand(Field.at(i));
            }
        }
        if (check.format.isVectorAlu()) {
            check.constantBus();
            check.laneAccess();
            check.modifiers();
        } else {
            check.memory();
        }
        return Optional.ofNullable(check.problem);
    }

    private void require(boolean holds, String otherwise) {
        if (!holds && problem == null) {
            problem = otherwise;
        }
    }

    private void operand(Field field) {
        int operand = instruction.get(field);
        int size = instruction.size(field);
        if (Operands.isVector(operand)) {
            require(size > 0, "an address is given that the other fields switch off");
            require(operand + size <= Operands.COUNT, "an operand runs past the last VGPR");
            require(opcode.type(field) != OperandType.MASK, "a lane mask is in a VGPR");
        } else if (Operands.isScalarRegister(operand)) {
            require(operand % Math.min(size, 4) == 0, "a scalar operand is not aligned");
            require(exists(operand, size), "a scalar operand is a reserved register");
        } else {
            require(!field.isResult(), "a result is not a register");
            require(Operands.isInline(operand) || operand >= Operands.VCCZ, "a source is a reserved value");
            require(opcode.type(field) != OperandType.MASK, "a lane mask is not a register");
            require(
                    operand != Operands.LITERAL || Layouts.of(instruction).words() == 1,
                    "a 64-bit format has a literal");
        }
        boolean scalarSubDword =
                format == Format.SDWA && !Operands.isVector(operand) && opcode.type(field) != OperandType.MASK;
        boolean scalarCompare = format == Format.SDWA && field == Field.DST && opcode.format() == Format.VOPC;
        require(
                chip == Chip.GFX900 || !(scalarSubDword || (scalarCompare && operand != Operands.VCC)),
                "SDWA takes only VGPRs and vcc on gfx803");
    }

    private static boolean exists(int register, int size) {
        int pair = register & ~1;
        boolean special = pair == Operands.FLAT_SCRATCH || pair == Operands.VCC || pair == Operands.EXEC;
        return register + size <= Chip.SGPR_LIMIT || (special && size <= 2) || (register == Operands.M0 && size == 1);
    }

    private void constantBus() {
        int used = Operands.VCC;
        int usedSize = Trait.readsVcc(opcode) ? 2 : 0;
        for (int source = 0; source < opcode.sourceCount(); source++) {
            int operand = instruction.source(source);
            boolean laneInM0 = opcode == Opcode.V_WRITELANE_B32 && source == 1 && operand == Operands.M0;
            if (!Operands.isVector(operand) && !Operands.isInline(operand) && !laneInM0) {
                int size = opcode.sourceType(source).registers();
                require(
                        usedSize == 0 || (used == operand && usedSize == size),
                        "two scalar values share the constant bus");
                used = operand;
                usedSize = size;
            }
        }
    }

    private void laneAccess() {
        boolean vectorValue = Operands.isVector(instruction.source(0));
        if (opcode.has(Trait.SCALAR_RESULT) || opcode == Opcode.V_SWAP_B32) {
            require(vectorValue, "the source is not a VGPR");
        }
        if (opcode == Opcode.V_READLANE_B32 || opcode == Opcode.V_WRITELANE_B32) {
            require(!Operands.isVector(instruction.source(1)), "the lane is chosen by a VGPR");
        }
        require(opcode != Opcode.V_WRITELANE_B32 || !vectorValue, "the value is in a VGPR");
    }

    private void modifiers() {
        for (int source = 0; source < 3; source++) {
            boolean signed = instruction.has(Field.NEG, source)
                    || instruction.has(Field.ABS, source)
                    || instruction.has(Field.NEG_HIGH, source);
            require(!signed || Modifiers.takesSign(opcode, source), "an integer source has a sign modifier");
            require(
                    !instruction.has(Field.SIGN_EXTEND, source) || !Modifiers.takesSign(opcode, source),
                    "a float source is sign-extended");
        }
        require(!instruction.has(Field.CLAMP) || Modifiers.takesClamp(opcode), "the opcode takes no clamp");
        require(!instruction.has(Field.OP_SEL) || Modifiers.takesOpSel(opcode, chip), "the opcode takes no op_sel");
        boolean scalable = Modifiers.takesOutputModifier(opcode) && (chip == Chip.GFX900 || format != Format.SDWA);
        require(!instruction.has(Field.OUTPUT_MODIFIER) || scalable, "the opcode takes no output modifier");
    }

    private void memory() {
        boolean offset = instruction.has(Field.IMMEDIATE);
        boolean laterOffset = format == Format.FLAT || (format == Format.SMEM && instruction.has(Field.SRC1));
        require(chip == Chip.GFX900 || !offset || !laterOffset, "gfx803 has no immediate offset here");
        int destination = instruction.get(Field.DST);
        require(format != Format.SMEM || destination < Operands.M0, "a scalar load writes m0 or exec");
        int channels = Integer.bitCount(instruction.get(Field.MASK));
        require(format != Format.MIMG || channels > 0, "an image access has no channels");
        require(!ImageAddress.isGather(opcode) || channels == 1, "a gather has several channels");
    }
}
