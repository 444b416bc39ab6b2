package shale.frontend.glsl.preprocess;

import java.util.List;
import java.util.OptionalLong;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Extension;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.language.Spelling;
import shale.frontend.glsl.language.Stages;
import shale.ir.api.Stage;

/** Applies the directives that choose the language: {@code #version}, {@code #extension} and {@code #pragma}. */
final class LanguageDirectives {
    private final Dialect dialect;
    private final Log log;
    private final boolean stageIsForced;

    LanguageDirectives(Dialect dialect, Log log, boolean stageIsForced) {
        this.dialect = dialect;
        this.log = log;
        this.stageIsForced = stageIsForced;
    }

    /** Each method takes the tokens after the directive's name, closed by an end token. */
    void version(List<Token> line) {
        Token number = line.get(0);
        boolean wellFormed = number.kind() == TokenKind.NUMBER && number.text().length() == 3 && line.size() <= 3;
        OptionalLong value = wellFormed ? NumberText.of(number.text()).integerValue() : OptionalLong.empty();
        if (value.isEmpty()) {
            throw log.fatal(number.position(), "expected a version and perhaps a profile, as in '#version 450 core'");
        }
        dialect.setVersion(
                (int) value.getAsLong(), line.size() == 3 ? line.get(1).text() : "", number.position());
    }

    void extension(List<Token> line) {
        Token name = line.get(0);
        if (line.size() != 4
                || name.kind() != TokenKind.IDENTIFIER
                || line.get(1).kind() != TokenKind.COLON) {
            log.error(name.position(), "expected '#extension NAME : BEHAVIOR'");
            return;
        }
        Token behavior = line.get(2);
        boolean required = behavior.text().equals("require");
        boolean asked = required || behavior.text().equals("enable");
        boolean on = asked || behavior.text().equals("warn");
        Extension extension = dialect.extension(name.text());
        if (!on && !behavior.text().equals("disable")) {
            log.error(
                    behavior.position(),
                    "expected 'require', 'enable', 'warn' or 'disable', found " + behavior.describe());
        } else if (extension != null) {
            dialect.setEnabled(extension, on);
        } else if (!name.text().equals("all")) {
            unsupported(name, required);
        } else if (asked) {
            log.error(behavior.position(), "'all' can only be given 'warn' or 'disable'");
        } else {
            dialect.setAllEnabled(on);
        }
    }

    private void unsupported(Token name, boolean required) {
        String hint = Extension.names().contains(name.text())
                ? " in " + dialect
                : Spelling.suggestion(name.text(), Extension.names());
        String message = "extension " + name.describe() + " is not supported" + hint;
        if (required) {
            throw log.fatal(name.position(), message);
        }
        log.warning(name.position(), message);
    }

    /** Pragmas that are not known are ignored, as the specification asks. */
    void pragma(List<Token> line, boolean afterCode, boolean inBraces) {
        Token first = line.get(0);
        if (first.text().equals("shader_stage")) {
            shaderStage(line, afterCode);
        } else if (inBraces
                && dialect.isStrict()
                && (first.text().equals("debug") || first.text().equals("optimize"))) {
            log.error(first.position(), "'#pragma " + first.text() + "' is not allowed inside a function");
        } else if (first.text().equals("STDGL")
                && line.size() == 6
                && line.get(1).text().equals("invariant")) {
            if (dialect.isAtLeast(0, 300) && dialect.hasStage() && dialect.stage() == Stage.FRAGMENT) {
                log.error(first.position(), "'invariant(all)' is not allowed in a fragment shader");
            }
            dialect.makeAllInvariant();
        }
    }

    private void shaderStage(List<Token> line, boolean afterCode) {
        long position = line.get(0).position();
        if (stageIsForced) {
            return;
        }
        Stage stage = line.size() == 5 ? Stages.named(line.get(2).text(), log, position) : null;
        if (stage == null) {
            throw log.fatal(position, "expected '#pragma shader_stage(STAGE)' with vertex, fragment or compute");
        }
        if (afterCode) {
            throw log.fatal(position, "'#pragma shader_stage' must come before all code");
        }
        dialect.setStage(stage);
    }
}
