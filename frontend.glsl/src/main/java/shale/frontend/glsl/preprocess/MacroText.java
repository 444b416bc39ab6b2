package shale.frontend.glsl.preprocess;

import java.util.Optional;
import java.util.stream.Collectors;

/** A macro's definition written out as a directive, and the position of its name there. */
public record MacroText(String directive, long position) {
    /** The definition that a name has at present. */
    public static Optional<MacroText> of(Name name) {
        Macro macro = name.macro;
        if (macro == null) {
            return Optional.empty();
        }
        StringBuilder text = new StringBuilder("#define ").append(name);
        if (macro.parameters != null) {
            text.append(macro.parameters.stream().map(Name::text).collect(Collectors.joining(", ", "(", ")")));
        }
        for (Token token : macro.body) {
            text.append(token.spaced() || token == macro.body.get(0) ? " " : "").append(token.text());
        }
        return Optional.of(new MacroText(text.toString(), macro.position));
    }
}
