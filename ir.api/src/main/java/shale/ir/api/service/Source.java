package shale.ir.api.service;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Stage;

/**
 * One input file.
 *
 * @param name what diagnostics call it, usually its path
 * @param stage the stage if the user chose one; otherwise the frontend finds it from the name or the content
 */
public record Source(String name, byte[] content, @Nullable Stage stage) {
    public static Source of(String name, String text) {
        return new Source(name, text.getBytes(StandardCharsets.UTF_8), null);
    }

    public String text() {
        return new String(content, StandardCharsets.UTF_8);
    }
}
