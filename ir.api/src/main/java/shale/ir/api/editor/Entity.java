package shale.ir.api.editor;

import java.util.List;

/**
 * What a name stands for.
 *
 * @param declarations as the language would write them: one for each overload, and none for a keyword
 */
public record Entity(String name, Kind kind, List<String> declarations) {
    /** What an editor chooses an icon by. */
    public enum Kind {
        VARIABLE,
        MEMBER,
        FUNCTION,
        TYPE,
        MACRO,
        KEYWORD
    }

    public Entity {
        declarations = List.copyOf(declarations);
    }
}
