package shale.ir.api.editor;

import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Stage;
import shale.ir.api.service.Environment;
import shale.ir.api.service.IncludeResolver;

/**
 * The text in an editor at one moment, and how to read it.
 *
 * @param name what locations call it, usually its path
 * @param defaultStage its stage if neither the name nor the text gives one
 * @param cancelled asked now and then; once it is true the call ends
 */
public record Document(
        String name,
        String text,
        @Nullable Stage defaultStage,
        Environment environment,
        Map<String, String> defines,
        IncludeResolver includes,
        BooleanSupplier cancelled) {
    public Document {
        defines = Map.copyOf(defines);
    }

    public Document withText(String other) {
        return new Document(name, other, defaultStage, environment, defines, includes, cancelled);
    }
}
