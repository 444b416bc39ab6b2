package shale.backend.ir3.select;

import java.util.ArrayList;
import java.util.List;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.ir3.mir.Files;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.service.PipelineState;
import shale.ir.core.analysis.SetLayout;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Memory;
import shale.isa.ir3.Texture;
import shale.isa.ir3.abi.Chip;
import shale.isa.ir3.abi.Launch;

/** Names descriptors in instructions. All are bindless: a set, and an index of 64-byte descriptors in it. */
public final class Descriptors {
    private final Emitter emit;
    private final Values values;
    private final SetLayout layout;

    private record Place(int set, Operand index, boolean nonUniform) {
        boolean isBelow(int limit) {
            return index instanceof Constant constant && constant.value() < limit;
        }

        int number() {
            return (int) ((Constant) index).value();
        }
    }

    Descriptors(Selection selection, SetLayout layout) {
        emit = selection.emit();
        values = selection.values();
        this.layout = layout;
    }

    public static SetLayout layout(List<Shader> stages, PipelineState state) {
        return SetLayout.of(stages, state, Chip.DESCRIPTOR_SETS, Descriptors::stride);
    }

    private static int stride(SetLayout.Kind kind) {
        return kind == SetLayout.Kind.IMAGE_AND_SAMPLER ? 2 : 1;
    }

    List<Launch.DescriptorRange> ranges() {
        List<Launch.DescriptorRange> ranges = new ArrayList<>();
        for (SetLayout.Range range : layout.ranges()) {
            ranges.add(new Launch.DescriptorRange(
                    range.set(), range.binding(), range.offset(), range.count(), stride(range.kind())));
        }
        return List.copyOf(ranges);
    }

    private Place find(Intrinsic access, Role role) {
        Intrinsic resource = (Intrinsic) access.operand(role);
        SetLayout.Range range = layout.find(resource);
        int stride = stride(range.kind());
        Operand element = emit.index(Ir3Op.SHL_B, values.of(resource, Role.INDEX), stride - 1);
        int first = range.offset() + (role == Role.SAMPLER ? stride - 1 : 0);
        return new Place(
                range.set(), emit.index(Ir3Op.ADD_U, element, first), resource.get(Attribute.NON_UNIFORM) != 0);
    }

    /** The index of a descriptor that an intrinsic names by a constant. */
    int fixedIndex(Intrinsic access, Role role) {
        return find(access, role).number();
    }

    /** Adds an instruction of category 6 with an intrinsic's buffer or image. Atomics take the index in a register. */
    Ir3Instruction addAccess(Ir3Instruction instruction, Intrinsic access, boolean atomic) {
        Place place = find(access, Role.RESOURCE);
        if (!atomic && place.isBelow(1 << Memory.DESCRIPTOR.size())) {
            instruction.set(Memory.DESCRIPTOR, place.number());
        } else {
            instruction.operand(Memory.DESCRIPTOR, emit.register(place.index()));
            instruction.set(Memory.MODE, place.nonUniform() ? Memory.Mode.NONUNIFORM : Memory.Mode.UNIFORM);
        }
        return emit.add(instruction.set(Memory.BINDLESS, true).set(Memory.BASE, place.set()));
    }

    /** Adds an instruction of category 5 with an intrinsic's image, and its sampler if it has one. */
    Ir3Instruction addTexture(Ir3Instruction instruction, Intrinsic access) {
        Place image = find(access, Role.RESOURCE);
        Place sampler =
                access.has(Role.SAMPLER) ? find(access, Role.SAMPLER) : new Place(image.set(), Emitter.ZERO, false);
        int limit = 1 << Texture.TEXTURE.size();
        boolean oneSet = image.set() == sampler.set();
        if (oneSet && image.isBelow(limit) && sampler.isBelow(limit)) {
            instruction.set(Texture.MODE, Texture.Mode.BINDLESS_IMMEDIATE);
            instruction.set(Texture.TEXTURE, image.number()).set(Texture.SAMPLER, sampler.number());
        } else {
            instruction.operand(Texture.INDICES, emit.sharedVector(List.of(image.index(), sampler.index())));
            if (!oneSet) {
                emit.convert(Files.A1, DataType.U16, DataType.U16, Constant.of16(sampler.set()));
                instruction.operand(null, Files.A1);
            }
            instruction.set(Texture.MODE, indirect(oneSet, image.nonUniform() || sampler.nonUniform()));
        }
        return emit.add(instruction.set(Texture.EXTENDED, true).set(Texture.BASE, image.set()));
    }

    private static Texture.Mode indirect(boolean oneSet, boolean nonUniform) {
        if (oneSet) {
            return nonUniform ? Texture.Mode.BINDLESS_NONUNIFORM : Texture.Mode.BINDLESS_UNIFORM;
        }
        return nonUniform ? Texture.Mode.BINDLESS_A1_NONUNIFORM : Texture.Mode.BINDLESS_A1_UNIFORM;
    }
}
