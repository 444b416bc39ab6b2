package shale.sim.ir3;

import java.util.ArrayList;
import java.util.List;
import shale.isa.ir3.Common;
import shale.isa.ir3.Field;
import shale.isa.ir3.Flow;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Memory;
import shale.isa.ir3.Move;
import shale.isa.ir3.Registers;
import shale.isa.ir3.Source;
import shale.isa.ir3.Texture;

/** The registers that an instruction names. Those that it reaches relative to a0.x are not known until it runs. */
final class Footprint {
    final List<Access> reads = new ArrayList<>();
    final List<Access> writes = new ArrayList<>();

    private final Decoded instruction;

    Footprint(Decoded instruction) {
        this.instruction = instruction;
        switch (instruction.category()) {
            case 0 -> addFlow();
            case 1, 2, 3, 4 -> addArithmetic();
            case 5 -> addTexture();
            case 6 -> addMemory();
            default -> {}
        }
        writes.removeIf(write -> write.register() >= Registers.NONE);
    }

    private void addFlow() {
        Format format = instruction.format();
        if (format == Format.PREDICATED || format == Format.BRANCH || format == Format.DOUBLE_BRANCH) {
            add(reads, Registers.P0 + instruction.get(Flow.PREDICATE), 1, false);
        }
        if (format == Format.DOUBLE_BRANCH) {
            add(reads, Registers.P0 + instruction.get(Flow.SECOND_PREDICATE), 1, false);
        }
    }

    private void addArithmetic() {
        for (int cycle = 0; cycle <= instruction.repeats(); cycle++) {
            for (int i = 0; i < instruction.sources().size(); i++) {
                addSource(instruction.sources().get(i), i, cycle);
            }
            if (isMultiMove(instruction)) {
                reads.add(new Access(multiMoveSource(instruction, cycle), instruction.readsHalves(), cycle, 0));
            }
            if (instruction.op() == Ir3Op.MOV && instruction.has(Move.RELATIVE_DESTINATION)) {
                add(reads, Registers.A0, 1, true);
            } else {
                writes.add(new Access(destination(instruction, cycle), instruction.writesHalves(), cycle, 0));
            }
        }
    }

    static boolean isMultiMove(Decoded move) {
        return move.format() == Format.SWAP || move.format() == Format.GATHER || move.format() == Format.SCATTER;
    }

    static int multiMoveSource(Decoded move, int cycle) {
        return move.get(Move.REGISTERS.get(move.format() == Format.SCATTER ? 0 : cycle));
    }

    static int destination(Decoded instruction, int cycle) {
        if (cycle > 0 && (instruction.format() == Format.SWAP || instruction.format() == Format.SCATTER)) {
            return instruction.get(Move.REGISTERS.get(instruction.format() == Format.SWAP ? 2 : cycle));
        }
        return instruction.get(Common.DESTINATION) + cycle;
    }

    private void addSource(Source source, int operand, int cycle) {
        if (source.kind() == Source.Kind.RELATIVE_CONSTANT || source.kind() == Source.Kind.RELATIVE_REGISTER) {
            add(reads, Registers.A0, 1, true);
        } else if (source.kind() == Source.Kind.REGISTER && instruction.op() == Ir3Op.BARY_F) {
            add(reads, source.value(), operand + 1, instruction.readsHalves());
        } else if (source.kind() == Source.Kind.REGISTER) {
            reads.add(new Access(
                    source.value() + instruction.advance(operand, cycle), instruction.readsHalves(), cycle, operand));
        }
    }

    private void addTexture() {
        TextureOperands operands = new TextureOperands(instruction);
        add(reads, instruction.get(Texture.COORDINATES), operands.coordinateCount(), operands.areHalves());
        add(reads, instruction.get(Texture.EXTRAS), operands.extraCount(), operands.areHalves());
        Texture.Mode mode = operands.mode();
        if (mode != null && mode.isIndirect()) {
            add(reads, instruction.get(Texture.INDICES), operands.hasSampler() ? 2 : 1, !mode.isBindless());
        }
        if (mode != null && mode.usesA1()) {
            add(reads, Registers.A1, 1, true);
        }
        for (int i = 0; i < 4; i++) {
            add(
                    writes,
                    instruction.get(Common.DESTINATION) + i,
                    instruction.get(Texture.WRITE_MASK) >> i & 1,
                    instruction.type(Texture.TYPE).isHalf());
        }
    }

    private void addMemory() {
        boolean half = instruction.type(Memory.TYPE).isHalf();
        int count = instruction.get(Memory.COUNT);
        int data = instruction.op().name().endsWith("CMPXCHG") ? 2 : 1;
        switch (instruction.format()) {
            case LOAD, LOAD_GLOBAL, LOAD_GLOBAL_INDEXED, LOAD_FLAT -> {
                read(
                        Memory.LOAD_ADDRESS,
                        instruction.format() == Format.LOAD_FLAT ? 0 : instruction.format() == Format.LOAD ? 1 : 2);
                read(Memory.LOAD_INDEX, instruction.format() == Format.LOAD_GLOBAL_INDEXED ? 1 : 0);
                write(count, half);
            }
            case STORE, STORE_GLOBAL, STORE_GLOBAL_INDEXED -> {
                read(Memory.STORE_ADDRESS, instruction.format() == Format.STORE ? 1 : 2);
                read(Common.DESTINATION, instruction.format() == Format.STORE_GLOBAL_INDEXED ? 1 : 0);
                add(reads, instruction.get(Memory.STORE_DATA), count, half);
            }
            case STORE_CONSTANT -> {
                add(reads, instruction.get(Memory.STORE_DATA), count, half);
                add(reads, Registers.A1, instruction.get(Memory.CONSTANT_FROM_A1), true);
            }
            case LOCAL_ATOMIC, GLOBAL_ATOMIC -> {
                read(Memory.LOAD_ADDRESS, instruction.format() == Format.LOCAL_ATOMIC ? 1 : 2);
                read(Memory.OPERAND, data);
                write(1, false);
            }
            case IDENTIFIER -> write(1, false);
            default -> addByDescriptor(half, data);
        }
    }

    private void addByDescriptor(boolean half, int atomicData) {
        int components = instruction.get(Memory.COMPONENTS) + 1;
        read(Memory.DESCRIPTOR, instruction.get(Memory.MODE) == 0 ? 0 : 1);
        if (instruction.format() == Format.DESCRIPTOR_ACCESS) {
            read(Memory.OPERAND, instruction.get(Memory.DIMENSIONS) + 1);
        }
        switch (instruction.op()) {
            case LDC, LDC_K -> {
                read(Memory.OPERAND, 1 - instruction.get(Memory.IMMEDIATE_OPERAND));
                add(reads, Registers.A1, instruction.op() == Ir3Op.LDC_K ? 1 : 0, true);
                write(instruction.op() == Ir3Op.LDC ? components : 0, false);
            }
            case RESINFO_B -> write(3, false);
            case LDIB_B -> write(components, half);
            case STIB_B -> add(reads, instruction.get(Common.DESTINATION), components, half);
            default -> {
                add(reads, instruction.get(Common.DESTINATION) + 1, atomicData, false);
                write(1, false);
            }
        }
    }

    private void read(Field field, int count) {
        add(reads, instruction.get(field), count, false);
    }

    private void write(int count, boolean half) {
        add(writes, instruction.get(Common.DESTINATION), count, half);
    }

    private static void add(List<Access> accesses, int first, int count, boolean half) {
        for (int i = 0; i < count; i++) {
            accesses.add(new Access(first + i, half, 0, 0));
        }
    }
}
