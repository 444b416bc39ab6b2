package shale.backend.gcn.select.memory;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Resources;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Attribute;
import shale.ir.api.Effect;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.type.Access;
import shale.ir.core.analysis.Alignment;
import shale.isa.gcn.Field;
import shale.isa.gcn.Trait;

/** Cuts loads and stores of any shape and alignment into the pieces that a {@link Port} can move. */
public final class Transfers {
    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final Integers integers;

    Transfers(Selection selection, Integers integers) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        this.integers = integers;
    }

    /** Says how an instruction is ordered, cached and masked, given the access that it is part of. */
    public static GcnInstruction qualify(Selection selection, Intrinsic access, GcnInstruction instruction) {
        int flags = access.op().has(Attribute.ACCESS) ? access.get(Attribute.ACCESS) : Access.NONE;
        Space space = access.space();
        if (space == Space.LOCAL) {
            // Helper lanes need their own private memory too.
            return instruction.accessing(Resources.PRIVATE);
        }
        if (access.effect() == Effect.NONE || access.effect() == Effect.QUAD) {
            return instruction.reorderable();
        }
        if ((flags & (Access.COHERENT | Access.VOLATILE)) != 0
                && space != Space.SHARED
                && !instruction.opcode().has(Trait.ATOMIC)) {
            instruction.set(Field.GLC, true);
        }
        if (access.has(Role.DATA)) {
            return selection.flow().withoutHelpers(instruction);
        }
        return (flags & Access.VOLATILE) != 0 ? instruction.ordered() : instruction;
    }

    /** Loads the components from the first that is used to the last. */
    void load(Intrinsic load, Port port) {
        int used = load.effect() == Effect.WRITES ? (1 << load.width()) - 1 : load.usedComponents();
        int size = load.bitSize() / Byte.SIZE;
        Alignment alignment = Alignment.ofAccess(load);
        int start = used == 0 ? 0 : Integer.numberOfTrailingZeros(used) * size;
        int end = (Integer.SIZE - Integer.numberOfLeadingZeros(used)) * size;
        if (port instanceof ScalarPort && used != 0) {
            start -= alignment.plus(start).offset() % Integer.BYTES;
            end += -(end - start) & (Integer.BYTES - 1);
        }
        ByteRow row = new ByteRow(selection, integers, start);
        for (int offset = start; offset < end; ) {
            int bytes = port.reach(end - offset, alignment.plus(offset).bytes());
            Operand piece = qualify(selection, load, port.load(offset, bytes)).value();
            row.add(selection.fields().extended(piece, bytes * Byte.SIZE, false), bytes);
            offset += bytes;
        }
        define(load, row, 0, used);
    }

    /** Gives a load the components that start at a byte of a row. Those that are not used become zero. */
    void define(Intrinsic load, ByteRow row, int start, int used) {
        int size = load.bitSize() / Byte.SIZE;
        Operand[] components = new Operand[load.width()];
        for (int i = 0; i < components.length; i++) {
            components[i] = (used >>> i & 1) == 0
                    ? Literals.sized(0, load.bitSize())
                    : emit.join(row.words(start + i * size, size));
        }
        values.define(load, components);
    }

    void store(Intrinsic store, Port.Writable port) {
        Value data = store.operand(Role.DATA);
        int size = data.bitSize() / Byte.SIZE;
        ByteRow row = new ByteRow(selection, integers, 0);
        for (Operand component : values.components(data)) {
            row.add(component, size);
        }
        Alignment alignment = Alignment.ofAccess(store);
        int end = size * data.width();
        for (int offset = 0; offset < end; ) {
            int bytes = port.reach(end - offset, alignment.plus(offset).bytes());
            qualify(selection, store, port.store(offset, bytes, row.words(offset, bytes)));
            offset += bytes;
        }
    }
}
