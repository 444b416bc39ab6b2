package shale.launcher.command;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import shale.ir.api.BuiltIn;
import shale.ir.api.DescriptorKind;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Stage;
import shale.ir.api.Variable;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;

/** Describes the interface of a compiled stage, for {@code --reflect}. */
final class Reflection {
    private Reflection() {}

    static Map<String, Object> of(String file, CompiledStage compiled) {
        Shader shader = compiled.shader();
        Map<String, Object> stage = new LinkedHashMap<>();
        stage.put("file", file);
        stage.put("stage", Names.of(shader.stage()));
        if (shader.stage() == Stage.COMPUTE) {
            stage.put(
                    "workgroup_size",
                    List.of(shader.workgroupSize(0), shader.workgroupSize(1), shader.workgroupSize(2)));
        }
        stage.put("inputs", variables(shader, variable -> variable.space() == Space.INPUT));
        stage.put("outputs", variables(shader, variable -> variable.space() == Space.OUTPUT));
        stage.put("bindings", variables(shader, variable -> variable.placement() instanceof Placement.Descriptor));
        stage.put("push_constants", variables(shader, variable -> variable.space() == Space.PUSH_CONSTANT));
        stage.put("statistics", compiled.code().statistics());
        stage.put("launch", compiled.code().launchSettings());
        return stage;
    }

    private static List<Map<String, Object>> variables(Shader shader, Predicate<Variable> wanted) {
        return shader.variables().stream()
                .filter(wanted)
                .map(Reflection::variable)
                .toList();
    }

    private static Map<String, Object> variable(Variable variable) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", variable.name());
        if (variable.placement() instanceof Placement.Descriptor descriptor) {
            fields.put("set", descriptor.set());
            fields.put("binding", descriptor.binding());
            fields.put("kind", Names.of(DescriptorKind.of(variable)));
            fields.put("count", descriptor.count());
        } else if (variable.placement() instanceof Placement.Slot slot) {
            fields.put("location", slot.location());
            fields.put("component", slot.component());
            fields.put("interpolation", Names.of(slot.interpolation()));
            fields.put("sampling", Names.of(slot.sampling()));
        } else if (variable.placement() instanceof BuiltIn builtIn) {
            fields.put("built_in", Names.of(builtIn));
        }
        describe(variable.type(), variable.space().hasLayout(), fields);
        return fields;
    }

    private static Map<String, Object> describe(Type type, boolean layout, Map<String, Object> fields) {
        if (type instanceof Type.Vector vector) {
            fields.put("type", Names.of(vector.base()) + (vector.base() == BaseType.BOOL ? "" : vector.bitSize()));
            fields.put("components", vector.width());
        } else if (type instanceof Type.Matrix matrix) {
            fields.put("type", "float" + matrix.bitSize());
            fields.put("columns", matrix.columns());
            fields.put("rows", matrix.rows());
            if (layout) {
                fields.put("stride", matrix.stride());
                fields.put("row_major", matrix.rowMajor());
            }
        } else if (type instanceof Type.Array array) {
            fields.put("type", "array");
            fields.put("length", array.length());
            if (layout) {
                fields.put("stride", array.stride());
            }
            fields.put("element", describe(array.element(), layout, new LinkedHashMap<>()));
        } else if (type instanceof Type.Struct struct) {
            fields.put("type", "struct");
            fields.put("type_name", struct.name());
            fields.put(
                    "members",
                    struct.members().stream()
                            .map(member -> member(member, layout))
                            .toList());
        } else if (type instanceof Type.Image image) {
            describe(image, fields);
        }
        return fields;
    }

    private static Map<String, Object> member(Type.Member member, boolean layout) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", member.name());
        if (layout) {
            fields.put("offset", member.offset());
        }
        return describe(member.type(), layout, fields);
    }

    private static void describe(Type.Image image, Map<String, Object> fields) {
        fields.put("shadow", image.shadow());
        if (image.usage() == Type.Usage.SAMPLER) {
            fields.put("type", "sampler");
            return;
        }
        fields.put("type", "image");
        fields.put("dimension", Names.of(image.dimension()).replaceFirst("d(\\d)", "$1d"));
        fields.put("arrayed", image.arrayed());
        fields.put("multisampled", image.multisampled());
        fields.put("sampled_type", Names.of(image.sampled()));
        if (!image.format().isEmpty()) {
            fields.put("format", image.format());
        }
    }
}
