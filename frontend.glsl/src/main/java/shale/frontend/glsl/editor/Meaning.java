package shale.frontend.glsl.editor;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import shale.frontend.glsl.tree.Signature;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.editor.Entity;
import shale.ir.api.source.Positions;

/**
 * A declaration written out for the user.
 *
 * @param position of its name, or {@link Positions#NONE} if it is built in
 */
record Meaning(Entity entity, long position) {
    Meaning(String name, Entity.Kind kind, String declaration, long position) {
        this(new Entity(name, kind, List.of(declaration)), position);
    }

    static Meaning of(Declaration declaration, Entity.Kind kind) {
        long position = declaration.name().startsWith("gl_") ? Positions.NONE : declaration.position();
        return new Meaning(declaration.name(), kind, spell(declaration, 0), position);
    }

    static Meaning ofType(String name, GlslType type, long position) {
        String text = type instanceof StructType struct
                ? struct.members().stream()
                        .map(member -> "    " + spell(member, 0) + ";\n")
                        .collect(Collectors.joining("", "struct " + name + " {\n", "}"))
                : name;
        return new Meaning(name, Entity.Kind.TYPE, text, position);
    }

    /** Takes at least one overload. */
    static Meaning ofFunction(List<? extends Signature> overloads, long position) {
        List<String> texts = overloads.stream().map(Meaning::spell).distinct().toList();
        return new Meaning(new Entity(overloads.get(0).name(), Entity.Kind.FUNCTION, texts), position);
    }

    private static String spell(Signature function) {
        return function.parameters().stream()
                .map(parameter -> spell(parameter, Qualifier.IN.bit()))
                .collect(Collectors.joining(", ", function.result() + " " + function.name() + "(", ")"));
    }

    private static String spell(Declaration declaration, long implied) {
        Qualifiers qualifiers = declaration.qualifiers();
        StringJoiner layout = new StringJoiner(", ", "layout(", ") ").setEmptyValue("");
        StringBuilder words = new StringBuilder();
        for (long rest = qualifiers.among(~implied); rest != 0; rest &= rest - 1) {
            Qualifier qualifier = Qualifier.first(rest);
            if (!qualifier.isIn(Qualifier.LAYOUT)) {
                words.append(qualifier).append(' ');
            } else if (qualifier.takesValue()) {
                layout.add(qualifier + " = " + qualifiers.value(qualifier, 0));
            } else {
                layout.add(qualifier == Qualifier.FORMAT ? qualifiers.format() : qualifier.toString());
            }
        }
        return (layout.toString() + words + declaration.type() + " " + declaration.name()).strip();
    }
}
