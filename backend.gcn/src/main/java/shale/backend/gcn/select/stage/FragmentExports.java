package shale.backend.gcn.select.stage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.abi.PixelFormat;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Shader;
import shale.isa.gcn.ExportTarget;
import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.StageSettings.ColourFormat;

/** Exports depth and colours. The last export ends the pixels' life, so there is one even if nothing is written. */
final class FragmentExports {
    private static final int COLOUR_TARGETS = 8;

    private final Emitter emit;
    private final Shader shader;
    private final Map<Integer, String> formats;
    private final List<ColourFormat> colours = new ArrayList<>();

    FragmentExports(Selection selection, Map<Integer, String> formats) {
        emit = selection.emit();
        shader = selection.shader();
        this.formats = formats;
    }

    List<ColourFormat> colours() {
        return colours;
    }

    void export(Outputs outputs) {
        GcnInstruction last = null;
        if (outputs.has(BuiltIn.FRAG_DEPTH) || outputs.has(BuiltIn.FRAG_STENCIL) || outputs.has(BuiltIn.SAMPLE_MASK)) {
            last = Outputs.export(
                    emit,
                    ExportTarget.DEPTH,
                    outputs.builtIn(BuiltIn.FRAG_DEPTH)[0],
                    outputs.builtIn(BuiltIn.FRAG_STENCIL)[0],
                    outputs.builtIn(BuiltIn.SAMPLE_MASK)[0]);
        }
        SortedMap<Integer, Outputs.Slot> slots = new TreeMap<>(outputs.slots());
        Outputs.Slot first = slots.get(0);
        if (first != null && shader.flags().contains(Shader.Flag.BROADCAST_COLOUR)) {
            for (int target : formats.keySet()) {
                slots.putIfAbsent(target, first);
            }
        }
        for (Map.Entry<Integer, Outputs.Slot> slot : slots.entrySet()) {
            last = colour(slot.getKey(), slot.getValue());
        }
        if (last == null) {
            last = Outputs.export(emit, ExportTarget.NULL);
        }
        last.set(Field.DONE, true).set(Field.VALID_MASK, true);
    }

    private GcnInstruction colour(int target, Outputs.Slot slot) {
        if (target < 0 || target >= COLOUR_TARGETS) {
            throw slot.store()
                    .error("location " + target + " is past the limit of " + COLOUR_TARGETS + " colour targets");
        }
        // Both sources of dual-source blending are in the format of their one target.
        String name = formats.get(target - slot.store().get(Attribute.BLEND_INDEX));
        ColourFormat format = name == null
                ? ColourFormat.RGBA32
                : PixelFormat.parse(name, slot.store()).asColourFormat();
        colours.addAll(Collections.nCopies(target - colours.size(), ColourFormat.NONE));
        colours.add(format);
        if (format == ColourFormat.RGBA32) {
            return Outputs.export(emit, ExportTarget.COLOUR + target, slot.components());
        }
        Operand[] channels = slot.components().clone();
        Arrays.setAll(channels, i -> Outputs.isStored(channels[i]) ? channels[i] : Literals.ZERO);
        Opcode packer = packer(format);
        return Outputs.export(
                        emit,
                        ExportTarget.COLOUR + target,
                        emit.vector(packer, channels[0], channels[1]),
                        emit.vector(packer, channels[2], channels[3]))
                .set(Field.COMPRESSED, true)
                .set(Field.MASK, (1 << Outputs.COMPONENTS) - 1);
    }

    private static Opcode packer(ColourFormat format) {
        return switch (format) {
            case UNORM16 -> Opcode.V_CVT_PKNORM_U16_F32;
            case SNORM16 -> Opcode.V_CVT_PKNORM_I16_F32;
            case UINT16 -> Opcode.V_CVT_PK_U16_U32;
            case SINT16 -> Opcode.V_CVT_PK_I16_I32;
            default -> Opcode.V_CVT_PKRTZ_F16_F32;
        };
    }
}
