package shale.ir.core.store;

import java.util.List;
import java.util.Map;
import shale.ir.api.Instruction;
import shale.ir.api.Shader;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.source.CompileException;

/** The IR as text. Printing and parsing are inverses. */
public final class TextForm {
    /** The word that stored IR starts with, before its version. */
    static final String HEADER = "shale_ir";

    static final int VERSION = 1;

    private TextForm() {}

    /** The stages of a program as a file holds them, with the format's version and the source positions. */
    public static String print(List<Shader> stages) {
        StringBuilder text = new StringBuilder(HEADER + " " + VERSION + "\n");
        for (Shader shader : stages) {
            text.append('\n');
            new BodyPrinter(shader, text, true, Map.of()).print();
        }
        return text.toString();
    }

    /** A shader without source positions, for people and tests to compare. It parses back too. */
    public static String dump(Shader shader) {
        return dump(shader, Map.of());
    }

    /** A shader, valid or not, with comments under some of its instructions. */
    public static String dump(Shader shader, Map<Instruction, String> remarks) {
        StringBuilder text = new StringBuilder();
        new BodyPrinter(shader, text, false, remarks).print();
        return text.toString();
    }

    /**
     * Reads and validates the stages in a text.
     *
     * @throws CompileException if it is not valid IR
     */
    public static List<Shader> parse(String name, String text, OpcodeTable opcodes) {
        return ShaderParser.parseAll(new Tokens(name, text, Lexer.split(text)), opcodes);
    }
}
