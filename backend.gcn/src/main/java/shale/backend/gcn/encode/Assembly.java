package shale.backend.gcn.encode;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import shale.backend.gcn.lower.CodeBlock;
import shale.backend.gcn.lower.Frame;
import shale.backend.gcn.lower.Layout;
import shale.backend.gcn.lower.Line;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Encoder;
import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;

/** A program's bytes: its blocks in order, with every distance filled in, and then its constant data. */
public final class Assembly {
    /** The words of s_getpc_b64, s_add_u32 with its literal, s_addc_u32 and s_setpc_b64. */
    private static final int LONG_JUMP_WORDS = 5;

    /** An assembler would make an inline constant of a distance up to 64, so data starts farther away than that. */
    private static final int NEAREST_DATA = 68;

    private static final int DATA_ALIGNMENT = 16;

    private final Encoder encoder;
    private final Frame frame;
    private final BitSet longBranches;
    private final int[] starts;

    /** The position of each block's branch, or of the s_getpc_b64 of a long one. */
    private final int[] branches;

    private final List<Integer> dataAddresses = new ArrayList<>();
    private final List<Line.Origin> origins = new ArrayList<>(128);
    private byte[] bytes = {};

    private Assembly(List<CodeBlock> blocks, Chip chip, Frame frame, BitSet longBranches) {
        encoder = new Encoder(chip);
        this.frame = frame;
        this.longBranches = longBranches;
        starts = new int[blocks.size()];
        branches = new int[blocks.size()];
        blocks.forEach(this::encode);
    }

    /** Encodes again for as long as a branch turns out to be out of reach. */
    public static Assembly of(List<CodeBlock> blocks, ByteBuffer constantData, Chip chip, Frame frame) {
        BitSet longBranches = new BitSet();
        Assembly assembly;
        do {
            assembly = new Assembly(blocks, chip, frame, longBranches);
        } while (!assembly.patchBranches(blocks));
        assembly.appendData(constantData);
        return assembly;
    }

    public int instructionBytes() {
        return encoder.position() * Integer.BYTES;
    }

    byte[] bytes() {
        return bytes;
    }

    /** One for each instruction. */
    List<Line.Origin> origins() {
        return origins;
    }

    private void encode(CodeBlock block) {
        starts[block.index()] = encoder.position();
        for (Line line : block.lines()) {
            if (line.opcode() == Opcode.S_GETPC_B64) {
                dataAddresses.add(encoder.position());
                addAddress(line.instruction().get(Field.DST), false, line);
            } else if (line.opcode().has(Trait.BRANCH) && longBranches.get(block.index())) {
                addLongBranch(block, line);
            } else {
                branches[block.index()] = encoder.position();
                add(line.instruction(), line);
            }
        }
    }

    private void addLongBranch(CodeBlock block, Line branch) {
        if (branch.opcode() != Opcode.S_BRANCH) {
            add(new Instruction(Layout.opposite(branch.opcode())).set(Field.IMMEDIATE, LONG_JUMP_WORDS), branch);
        }
        branches[block.index()] = encoder.position();
        CodeBlock target = block.taken();
        addAddress(frame.temporaryPair(), target != null && target.index() <= block.index(), branch);
        add(new Instruction(Opcode.S_SETPC_B64).set(Field.SRC0, frame.temporaryPair()), branch);
    }

    /** Adds a distance that is still to be filled in to the address of the instruction after s_getpc_b64. */
    private void addAddress(int pair, boolean backward, Line line) {
        add(new Instruction(Opcode.S_GETPC_B64).operands(pair), line);
        add(new Instruction(Opcode.S_ADD_U32).operands(pair, pair, Operands.LITERAL), line);
        add(
                new Instruction(Opcode.S_ADDC_U32).operands(pair + 1, pair + 1).constant(Field.SRC1, backward ? -1 : 0),
                line);
    }

    private void patchAddress(int position, int targetByte) {
        encoder.patchWord(position + 2, targetByte - (position + 1) * Integer.BYTES);
    }

    private void add(Instruction instruction, Line line) {
        encoder.add(instruction);
        origins.add(line.origin());
    }

    private boolean patchBranches(List<CodeBlock> blocks) {
        boolean reached = true;
        for (CodeBlock block : blocks) {
            CodeBlock target = block.taken();
            if (target != null && longBranches.get(block.index())) {
                patchAddress(branches[block.index()], starts[target.index()] * Integer.BYTES);
            } else if (target != null && !encoder.patchBranch(branches[block.index()], starts[target.index()])) {
                longBranches.set(block.index());
                reached = false;
            }
        }
        return reached;
    }

    private void appendData(ByteBuffer data) {
        if (dataAddresses.isEmpty()) {
            bytes = encoder.toBytes();
            return;
        }
        int lastUse = (dataAddresses.get(dataAddresses.size() - 1) + 1) * Integer.BYTES;
        int start = Frame.roundUp(Math.max(instructionBytes(), lastUse + NEAREST_DATA), DATA_ALIGNMENT);
        dataAddresses.forEach(position -> patchAddress(position, start));
        bytes = Arrays.copyOf(encoder.toBytes(), start + Frame.roundUp(data.remaining(), Integer.BYTES));
        data.get(data.position(), bytes, start, data.remaining());
    }
}
