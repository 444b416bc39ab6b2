package shale.launcher.piglit;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shale.ir.api.service.Source;

/** A shader whose {@code [config]} comment says whether it must compile, or compile and link. */
record CompileTest(Source source, boolean valid, boolean links, List<String> extensions) {
    private static final Pattern CONFIG = Pattern.compile("\\[config](.*?)\\[end config]", Pattern.DOTALL);
    private static final Pattern OTHER_STAGE = Pattern.compile("\\.(geom|tesc|tese)$");

    /** Returns whether a file's bytes hold a configuration. */
    static boolean isCompileTest(byte[] content) {
        return config(content).find();
    }

    static CompileTest parse(String name, byte[] content) {
        Matcher config = config(content);
        if (!config.find()) {
            throw TestStop.fail("this is not a test: it has no [config] comment and is not a .shader_test file");
        }
        if (OTHER_STAGE.matcher(name).find()) {
            throw TestStop.skip("geometry and tessellation shaders are not supported");
        }
        List<String> expected = values(config.group(1), "expect_result");
        if (!expected.equals(List.of("pass")) && !expected.equals(List.of("fail"))) {
            throw TestStop.fail("[config] must have 'expect_result: pass' or 'expect_result: fail'");
        }
        return new CompileTest(
                new Source(name, content, null),
                expected.contains("pass"),
                values(config.group(1), "check_link").contains("true"),
                values(config.group(1), "require_extensions"));
    }

    private static Matcher config(byte[] content) {
        return CONFIG.matcher(new String(content, StandardCharsets.ISO_8859_1));
    }

    private static List<String> values(String config, String key) {
        Matcher entry = Pattern.compile(key + "\\s*:(.*)").matcher(config);
        return entry.find() ? new Words(0, entry.group(1)).rest() : List.of();
    }

    void run(TestCompiler compiler) {
        compiler.require(extensions);
        List<Source> sources = List.of(source);
        Optional<String> refusal =
                TestCompiler.refusal(links ? () -> compiler.link(sources) : () -> compiler.check(sources));
        if (refusal.isPresent() == valid) {
            throw TestStop.fail(refusal.orElse("the shader is invalid, but was accepted"));
        }
    }
}
