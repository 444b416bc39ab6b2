package shale.launcher.command;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import shale.ir.api.DescriptorKind;
import shale.ir.api.service.PipelineState;
import shale.launcher.io.FileFailure;
import shale.launcher.io.UserPath;

/** Reads the JSON of {@code --state}. A key that it does not know is an error, since ignoring one changes the code. */
final class StateFile {
    private StateFile() {}

    static PipelineState read(UserPath file) {
        try {
            JsonObject state = object(
                    JsonParser.parseString(file.readText()),
                    "specialization",
                    "vertex_formats",
                    "colour_formats",
                    "bindings",
                    "robust_access");
            List<PipelineState.Binding> bindings = new ArrayList<>();
            if (state.has("bindings")) {
                state.get("bindings").getAsJsonArray().forEach(binding -> bindings.add(binding(binding)));
            }
            return new PipelineState(
                    numbered(state.get("specialization"), String::strip),
                    numbered(state.get("vertex_formats"), StateFile::format),
                    numbered(state.get("colour_formats"), StateFile::format),
                    bindings,
                    state.has("robust_access") && truth(state.get("robust_access")));
        } catch (JsonParseException
                | IllegalStateException
                | IllegalArgumentException
                | UnsupportedOperationException e) {
            String reason =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            throw new FileFailure(file + " is not a pipeline state: "
                    + reason.lines().findFirst().orElse(""));
        }
    }

    private static JsonObject object(JsonElement element, String... keys) {
        JsonObject object = element.getAsJsonObject();
        for (String key : object.keySet()) {
            if (!List.of(keys).contains(key)) {
                throw new IllegalArgumentException(
                        "unknown key '" + key + "'; the keys are " + String.join(", ", keys));
            }
        }
        return object;
    }

    private static Map<Integer, String> numbered(@Nullable JsonElement element, UnaryOperator<String> spelling) {
        Map<Integer, String> values = new HashMap<>();
        if (element != null) {
            element.getAsJsonObject()
                    .asMap()
                    .forEach((key, value) -> values.put(natural(key), spelling.apply(value.getAsString())));
        }
        return values;
    }

    private static String format(String name) {
        return name.toUpperCase(Locale.ROOT).replaceFirst("^VK_FORMAT_", "");
    }

    private static PipelineState.Binding binding(JsonElement element) {
        JsonObject binding = object(element, "set", "binding", "kind", "count");
        return new PipelineState.Binding(
                natural(required(binding, "set")),
                natural(required(binding, "binding")),
                kind(required(binding, "kind")),
                binding.has("count") ? natural(required(binding, "count")) : 1);
    }

    private static String required(JsonObject binding, String key) {
        if (!binding.has(key)) {
            throw new IllegalArgumentException("a binding lacks '" + key + "'");
        }
        return binding.get(key).getAsString();
    }

    private static DescriptorKind kind(String name) {
        List<String> names =
                Arrays.stream(DescriptorKind.values()).map(Names::of).toList();
        if (!names.contains(name)) {
            throw new IllegalArgumentException(
                    "unknown kind '" + name + "'; the kinds are " + String.join(", ", names));
        }
        return DescriptorKind.values()[names.indexOf(name)];
    }

    private static int natural(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("'" + text + "' is not a number of 0 or more");
        }
        return Integer.parseInt(text);
    }

    private static boolean truth(JsonElement element) {
        if (!element.getAsJsonPrimitive().isBoolean()) {
            throw new IllegalArgumentException(element + " is neither true nor false");
        }
        return element.getAsBoolean();
    }
}
