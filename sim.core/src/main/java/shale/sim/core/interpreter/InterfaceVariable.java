package shale.sim.core.interpreter;

import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.Placement;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.sim.core.Slots;

/** An input or output variable as one access sees it. A scalar of under 32 bits is widened in its slot. */
final class InterfaceVariable implements Storage {
    private final Wave wave;
    private final Intrinsic access;
    private final Variable variable;
    private final Type.Vector type;
    private final int firstSlot;
    private final long size;

    InterfaceVariable(Wave wave, Intrinsic access, Variable variable) {
        this.wave = wave;
        this.access = access;
        this.variable = variable;
        type = (Type.Vector) access.deref().type();
        size = Layout.of(variable).size(variable.type());
        firstSlot = variable.placement() instanceof Placement.Slot slot
                ? Interface.slot(slot.location(), slot.component(), slot.blendIndex())
                : wave.lanes().slotOf((BuiltIn) variable.placement());
    }

    @Override
    public long load(int lane, long address) {
        if (address < 0 || address >= size) {
            return 0;
        }
        int slot = firstSlot + (int) address;
        long word = word(lane, slot);
        if (type.bitSize() == Long.SIZE) {
            return word | word(lane, slot + 1) << Integer.SIZE;
        }
        return isHalf() ? Floats.bits(Floats.value(word, Float.SIZE), type.bitSize()) : word;
    }

    @Override
    public void store(int lane, long address, long bits) {
        if (address < 0 || address >= size) {
            return;
        }
        int slot = firstSlot + (int) address;
        outputs(lane).set(slot, (int) widened(bits));
        if (type.bitSize() == Long.SIZE) {
            outputs(lane).set(slot + 1, (int) (bits >>> Integer.SIZE));
        }
    }

    private long widened(long bits) {
        if (isHalf()) {
            return Floats.bits(Floats.value(bits, type.bitSize()), Float.SIZE);
        }
        return type.base() == BaseType.INT ? Bits.signed(bits, type.bitSize()) : bits;
    }

    private boolean isHalf() {
        return type.base() == BaseType.FLOAT && type.bitSize() < Float.SIZE;
    }

    private long word(int lane, int slot) {
        if (variable.space() == Space.OUTPUT) {
            return Integer.toUnsignedLong(outputs(lane).get(slot));
        }
        boolean blends = type.base() == BaseType.FLOAT && type.bitSize() < Long.SIZE;
        Placement.Interpolation interpolation =
                blends ? ((Placement.Slot) variable.placement()).interpolation() : Placement.Interpolation.FLAT;
        return Integer.toUnsignedLong(Interface.input(wave, access, lane, slot, interpolation));
    }

    private Slots outputs(int lane) {
        return variable.placement() instanceof BuiltIn
                ? wave.lanes().builtInOutputs(lane)
                : wave.lanes().outputs(lane);
    }
}
