package shale.ir.api.service;

import java.util.List;

/**
 * A setting of one service. Users write it as the service's name, a dot and this name.
 *
 * @param choices the allowed values, or empty if every value of the kind is allowed
 */
public record Option(String name, Kind kind, String defaultValue, List<String> choices, String description) {
    /** What a value must parse as. An integer is never negative. */
    public enum Kind {
        BOOLEAN,
        INTEGER,
        TEXT
    }

    public Option {
        choices = List.copyOf(choices);
    }

    public static Option ofBoolean(String name, boolean defaultValue, String description) {
        return new Option(name, Kind.BOOLEAN, Boolean.toString(defaultValue), List.of(), description);
    }

    public static Option ofInteger(String name, int defaultValue, String description) {
        return new Option(name, Kind.INTEGER, Integer.toString(defaultValue), List.of(), description);
    }

    public static Option ofChoice(String name, String defaultValue, List<String> choices, String description) {
        return new Option(name, Kind.TEXT, defaultValue, choices, description);
    }
}
