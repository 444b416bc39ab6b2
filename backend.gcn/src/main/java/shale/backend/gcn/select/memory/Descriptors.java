package shale.backend.gcn.select.memory;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Inputs;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.Argument.Kind;
import shale.isa.gcn.abi.BufferDescriptor;
import shale.isa.gcn.abi.DescriptorRange;
import shale.isa.gcn.abi.Launch;
import shale.isa.gcn.layout.DescriptorLayout;

/** Loads descriptors from their sets where they are first needed, and makes those that no set holds. */
public final class Descriptors {
    private static final int ADDRESS_HIGH_MASK = 0xffff;

    private final Emitter emit;
    private final Values values;
    private final Integers integers;
    private final Inputs arguments;
    private final DescriptorLayout layout;

    /** The resources whose index a waterfall has made uniform. */
    private final Map<Intrinsic, Operand> pinned = new HashMap<>();

    private record Element(int set, int offset, Operand index) {}

    private record Pointer(Kind kind, int index) {}

    private enum Made {
        CONSTANT_DATA,
        SCRATCH
    }

    public Descriptors(Selection selection, Integers integers, DescriptorLayout layout) {
        emit = selection.emit();
        values = selection.values();
        this.integers = integers;
        arguments = selection.inputs();
        this.layout = layout;
    }

    /** The descriptor of an access's buffer or image. */
    public Operand resource(Intrinsic access) {
        Intrinsic resource = (Intrinsic) access.operand(Role.RESOURCE);
        DescriptorRange range = layout.find(resource);

        return load(
                resource, range, 0, DescriptorLayout.holdsImage(range) ? Opcode.S_LOAD_DWORDX8 : Opcode.S_LOAD_DWORDX4);
    }

    public Operand sampler(Intrinsic access) {
        Intrinsic resource = (Intrinsic) access.operand(Role.SAMPLER);
        DescriptorRange range = layout.find(resource);

        return load(resource, range, DescriptorLayout.samplerOffset(range), Opcode.S_LOAD_DWORDX4);
    }

    /** Makes a resource stand for the element at an index, or at its own again if that is null. */
    public void pin(Intrinsic resource, @Nullable Operand index) {
        if (index == null) {
            pinned.remove(resource);
        } else {
            pinned.put(resource, index);
        }
    }

    private Operand load(Intrinsic resource, DescriptorRange range, int part, Opcode opcode) {
        Operand index = pinned.getOrDefault(resource, values.of(resource, Role.INDEX));
        return emit.reuse().get(new Element(range.set(), range.offset() + part, index), () -> {
            Operand shift =
                    Literals.of(Integer.numberOfTrailingZeros(range.kind().stride()));
            Operand element = integers.shiftLeft(emit.toScalar(index), shift);
            return loadScalar(opcode, set(range.set()), element, range.offset() + part);
        });
    }

    private Operand set(int set) {
        if (arguments.find(Kind.DESCRIPTOR_SET, set) != null) {
            return pointer(Kind.DESCRIPTOR_SET, set);
        }
        return emit.reuse().get(new Pointer(Kind.DESCRIPTOR_SET, set), () -> {
            Operand table = pointer(Kind.DESCRIPTOR_SET_TABLE, 0);
            return widen(loadScalar(Opcode.S_LOAD_DWORD, table, Literals.ZERO, set * Integer.BYTES));
        });
    }

    private Operand loadScalar(Opcode opcode, Operand base, Operand dynamic, int offset) {
        return ScalarPort.load(emit, integers, opcode, base, dynamic, offset)
                .reorderable()
                .value();
    }

    /** The descriptor of the vertex buffer. */
    public Operand vertexBuffer() {
        return emit.reuse()
                .get(
                        Kind.VERTEX_BUFFERS,
                        () -> loadScalar(Opcode.S_LOAD_DWORDX4, pointer(Kind.VERTEX_BUFFERS, 0), Literals.ZERO, 0));
    }

    /** A pointer among the arguments, as an address. */
    Operand pointer(Kind kind, int index) {
        return emit.reuse().get(new Pointer(kind, index), () -> widen(arguments.get(kind, index)));
    }

    private Operand widen(Operand pointer) {
        return Emitter.size(pointer) == 2 ? pointer : emit.join(pointer, Literals.of(Launch.pointerHigh(emit.chip())));
    }

    /** A buffer over the bytes that an argument points to, so that a wild offset reads zero. */
    Operand over(Kind pointer, int bytes) {
        return raw(emit.words(arguments.get(pointer))[0], Literals.of(Launch.pointerHigh(emit.chip())), bytes);
    }

    Operand constantData(int bytes) {
        return emit.reuse().get(Made.CONSTANT_DATA, () -> {
            Operand[] address = emit.words(emit.builder().constantData());
            return raw(address[0], address[1], bytes);
        });
    }

    private Operand raw(Operand low, Operand high, int bytes) {
        return emit.join(
                low,
                integers.and(high, Literals.of(ADDRESS_HIGH_MASK)),
                Literals.of(bytes),
                Literals.of(BufferDescriptor.RAW));
    }

    Operand scratch() {
        return emit.reuse().get(Made.SCRATCH, () -> {
            Operand[] base = emit.words(arguments.get(Kind.SCRATCH_BASE));
            return emit.join(base[0], base[1], Literals.of(-1), Literals.of(BufferDescriptor.scratch(emit.chip())));
        });
    }
}
