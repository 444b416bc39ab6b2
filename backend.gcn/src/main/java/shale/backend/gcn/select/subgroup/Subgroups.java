package shale.backend.gcn.select.subgroup;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.alu.Booleans;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.stage.LaneMoves;

/** Selects the intrinsics that look at other lanes. */
public final class Subgroups {
    private static final int QUAD_MASK = 3;

    private final Emitter emit;
    private final Values values;
    private final Operations operations;
    private final Booleans booleans;
    private final Quads quads;

    public Subgroups(Selection selection, Operations operations) {
        emit = selection.emit();
        values = selection.values();
        this.operations = operations;
        booleans = operations.booleans();
        quads = new Quads(emit, operations);
    }

    /** Each lane's own number. */
    public static Operand lane(Emitter emit) {
        Operand below = emit.vector(Opcode.V_MBCNT_LO_U32_B32, Literals.of(-1), Literals.ZERO);
        return emit.vector(Opcode.V_MBCNT_HI_U32_B32, Literals.of(-1), below);
    }

    public void select(Intrinsic intrinsic) {
        switch (intrinsic.op()) {
            case ELECT -> {
                Operand first = emit.scalar(Opcode.S_FF1_I32_B64, Registers.EXEC);
                booleans.define(intrinsic, emit.scalar(Opcode.S_LSHL_B64, Literals.wide(1), first));
            }
            case VOTE_ANY, VOTE_ALL -> {
                boolean any = intrinsic.is(IntrinsicOp.VOTE_ANY);
                emit.scalarInstruction(
                        any ? Opcode.S_AND_B64 : Opcode.S_ANDN2_B64, Registers.EXEC, condition(intrinsic));
                booleans.define(intrinsic, booleans.fromScc(any));
            }
            case BALLOT -> {
                Operand[] words = emit.words(emit.scalar(Opcode.S_AND_B64, Registers.EXEC, condition(intrinsic)));
                values.define(intrinsic, new Operand[] {words[0], words[1], Literals.ZERO, Literals.ZERO});
            }
            default -> exchange(intrinsic);
        }
    }

    private Operand condition(Intrinsic intrinsic) {
        return booleans.mask(intrinsic.operand(Role.CONDITION));
    }

    /** A 1-bit boolean travels as an integer. */
    private void exchange(Intrinsic intrinsic) {
        Operand[] components = values.components(intrinsic.operand(Role.DATA));
        for (int i = 0; i < components.length; i++) {
            if (intrinsic.bitSize() == 1) {
                Operand integer = emit.select(components[i], Literals.of(-1), Literals.ZERO);
                components[i] = booleans.nonzero(exchange(intrinsic, integer, Integer.SIZE), Integer.SIZE);
            } else {
                components[i] = exchange(intrinsic, components[i], intrinsic.bitSize());
            }
        }
        values.define(intrinsic, components);
    }

    private Operand exchange(Intrinsic intrinsic, Operand data, int size) {
        return switch (intrinsic.op()) {
            case DERIVATIVE_X, DERIVATIVE_Y ->
                quads.derivative(
                        data, size, intrinsic.is(IntrinsicOp.DERIVATIVE_X) ? 0 : 1, intrinsic.get(Attribute.FINE) != 0);
            case READ_FIRST -> emit.toScalar(data);
            case READ_LANE -> read(data, emit.toScalar(values.of(intrinsic, Role.INDEX)));
            case SHUFFLE -> read(data, values.of(intrinsic, Role.INDEX));
            case QUAD_BROADCAST -> readInQuad(data, values.of(intrinsic, Role.INDEX));
            case QUAD_SWAP ->
                quads.permute(data, LaneMoves.inQuad(QUAD_MASK, intrinsic.get(Attribute.LANE_MASK) & QUAD_MASK));
            default -> new Scans(emit, operations, intrinsic, size).combine(data);
        };
    }

    private Operand readInQuad(Operand data, Operand index) {
        if (Literals.isConstant(index)) {
            return quads.permute(data, LaneMoves.inQuad(0, (int) Literals.bits(index) & QUAD_MASK));
        }
        return read(data, emit.vector(Opcode.V_BFI_B32, Literals.of(QUAD_MASK), index, lane(emit)));
    }

    private Operand read(Operand data, Operand lane) {
        if (Emitter.areScalar(data)) {
            return data;
        }
        if (Emitter.areScalar(lane)) {
            Operand index =
                    Literals.isConstant(lane) ? Literals.of((int) (Literals.bits(lane) % Chip.WAVE_SIZE)) : lane;
            return emit.perWord(
                    data,
                    word -> Emitter.areScalar(word)
                            ? word
                            : emit.verbatim(Opcode.V_READLANE_B32, word, index).value());
        }
        Operand address = operations.integers().shiftLeft(lane, Literals.of(2));
        return emit.perWord(data, word -> emit.builder().value(Opcode.DS_BPERMUTE_B32, address, emit.toVector(word)));
    }
}
