package shale.isa.gcn.abi;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** A launch as nested maps and lists, for a driver that reads JSON. */
public final class LaunchReport {
    private LaunchReport() {}

    /** The settings that do not depend on register allocation. */
    public static Map<String, Object> of(Launch launch) {
        Map<String, Object> report = object(
                Map.entry("lds_bytes", launch.resources().ldsBytes()),
                Map.entry("float_mode", launch.floatMode()),
                Map.entry("arguments", each(launch.arguments(), LaunchReport::argument)),
                Map.entry("descriptors", each(launch.descriptors(), LaunchReport::descriptor)));
        report.putAll(stage(launch.stage()));
        return report;
    }

    private static Map<String, Object> stage(StageSettings settings) {
        if (settings instanceof StageSettings.Vertex vertex) {
            return object(
                    Map.entry("instance_id", vertex.instanceId()),
                    Map.entry("vertex_buffers", each(vertex.buffers(), LaunchReport::vertexBuffer)),
                    Map.entry("parameters", each(vertex.parameters(), LaunchReport::varying)),
                    Map.entry("writes_point_size", vertex.writesPointSize()),
                    Map.entry("writes_layer", vertex.writesLayer()),
                    Map.entry("writes_viewport", vertex.writesViewport()),
                    Map.entry("clip_distances", vertex.clipDistances()),
                    Map.entry("cull_distances", vertex.cullDistances()));
        }
        if (settings instanceof StageSettings.Fragment fragment) {
            return object(
                    Map.entry("inputs", each(fragment.inputs().stream().sorted().toList(), LaunchReport::name)),
                    Map.entry("attributes", each(fragment.attributes(), LaunchReport::attribute)),
                    Map.entry("colour_formats", each(fragment.colours(), LaunchReport::name)));
        }
        return object(Map.entry("local_id_axes", ((StageSettings.Compute) settings).localIdAxes()));
    }

    private static Object argument(Argument argument) {
        return object(
                Map.entry("kind", name(argument.kind())),
                Map.entry("index", argument.index()),
                Map.entry("sgprs", argument.registers()),
                Map.entry("user_data", argument.kind().isUserData()));
    }

    private static Object descriptor(DescriptorRange range) {
        return object(
                Map.entry("set", range.set()),
                Map.entry("binding", range.binding()),
                Map.entry("kind", name(range.kind())),
                Map.entry("count", range.count()),
                Map.entry("offset", range.offset()),
                Map.entry("stride", range.kind().stride()));
    }

    private static Object vertexBuffer(StageSettings.VertexBuffer buffer) {
        return object(
                Map.entry("binding", buffer.binding()),
                Map.entry("stride", buffer.stride()),
                Map.entry("per_instance", buffer.perInstance()),
                Map.entry("attributes", each(buffer.attributes(), LaunchReport::vertexAttribute)));
    }

    private static Object vertexAttribute(StageSettings.VertexAttribute attribute) {
        return object(
                Map.entry("location", attribute.location()),
                Map.entry("offset", attribute.offset()),
                Map.entry("data_format", attribute.format().data()),
                Map.entry("number_format", attribute.format().number()));
    }

    private static Map<String, Object> varying(StageSettings.Varying varying) {
        return object(Map.entry("source", name(varying.source())), Map.entry("location", varying.location()));
    }

    private static Object attribute(StageSettings.Attribute attribute) {
        Map<String, Object> fields = varying(attribute.varying());
        fields.put("flat", attribute.flat());
        return fields;
    }

    private static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static <T> List<Object> each(Collection<T> items, Function<T, Object> describe) {
        return items.stream().map(describe).toList();
    }

    @SafeVarargs
    private static Map<String, Object> object(Map.Entry<String, ?>... fields) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (Map.Entry<String, ?> field : fields) {
            object.put(field.getKey(), field.getValue());
        }
        return object;
    }
}
