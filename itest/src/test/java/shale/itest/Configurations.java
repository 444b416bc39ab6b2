package shale.itest;

import java.util.List;
import java.util.stream.Stream;

/** Ways to compile, each written as its command-line options. */
final class Configurations {
    private Configurations() {}

    /** Returns the usual ones, unless the property {@code shale.configurations} lists others between commas. */
    static Stream<String> chosen(String... usual) {
        String chosen = System.getProperty("shale.configurations");
        return Stream.of(chosen == null ? usual : chosen.split(","));
    }

    /** Returns the arguments of a command in a configuration. */
    static String[] command(String name, String configuration, String... arguments) {
        return Stream.of(List.of(name), List.of(configuration.split(" ")), List.of(arguments))
                .flatMap(List::stream)
                .toArray(String[]::new);
    }
}
