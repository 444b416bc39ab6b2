package shale.pipeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import shale.ir.api.compiler.UsageException;
import shale.ir.api.service.Option;
import shale.ir.api.service.PassInfo;

/**
 * The settings of one pipeline. A key is {@code SERVICE.OPTION}, or {@code TARGET/SERVICE.OPTION} for one target. A
 * request beats the defaults, and within either, the key for the target beats the general one.
 */
record Settings(String target, Map<String, String> overrides, Map<String, String> defaults) {
    static final String ENABLED = "enabled";

    /** A step's own options, and the switch of an optional one. */
    static List<Option> optionsOf(PassInfo info) {
        if (info.mandatory()) {
            return info.options();
        }
        List<Option> options = new ArrayList<>(info.options());
        options.add(Option.ofBoolean(ENABLED, true, info.description()));
        return options;
    }

    /** Refuses a key that no service of the catalog has, and a value that its option does not take. */
    static void check(Map<String, String> settings, Catalog catalog) {
        if (settings.isEmpty()) {
            return;
        }
        SortedMap<String, Option> options = catalog.options();
        settings.forEach((key, value) -> {
            int slash = key.indexOf('/');
            if (slash >= 0) {
                catalog.backend(key.substring(0, slash));
            }
            Option option = options.get(key.substring(slash + 1));
            if (option == null) {
                throw new UsageException(
                        "unknown setting '" + key + "'; the settings are:\n  " + String.join("\n  ", options.keySet()));
            }
            checked(key, option, value);
        });
    }

    static String checked(String key, Option option, String value) {
        List<String> choices = option.kind() == Option.Kind.BOOLEAN ? List.of("true", "false") : option.choices();
        if (!choices.isEmpty() && !choices.contains(value)) {
            throw new UsageException(key + " cannot be '" + value + "'; its values are " + String.join(", ", choices));
        }
        if (option.kind() == Option.Kind.INTEGER && !isNatural(value)) {
            throw new UsageException(
                    key + " cannot be '" + value + "'; its values are the integers from 0 to " + Integer.MAX_VALUE);
        }
        return value;
    }

    private static boolean isNatural(String value) {
        try {
            return Integer.parseInt(value) >= 0;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    /** The value of each of a service's options, by the option's name. */
    Map<String, String> of(String service, List<Option> options) {
        Map<String, String> values = new HashMap<>();
        for (Option option : options) {
            String key = service + "." + option.name();
            String value = valueIn(overrides, key, valueIn(defaults, key, option.defaultValue()));
            values.put(option.name(), checked(key, option, value));
        }
        return values;
    }

    private String valueIn(Map<String, String> layer, String key, String otherwise) {
        return layer.getOrDefault(target + "/" + key, layer.getOrDefault(key, otherwise));
    }
}
