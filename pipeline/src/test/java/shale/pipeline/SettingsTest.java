package shale.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static shale.pipeline.Parts.named;
import static shale.pipeline.Parts.pass;
import static shale.pipeline.Parts.request;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shale.ir.api.compiler.UsageException;
import shale.ir.api.service.Option;

class SettingsTest {
    private final Parts parts = new Parts(
            pass(named("a").provides("flat").option(Option.ofChoice("size", "1", List.of("1", "16", "32"), "A size."))),
            pass(named("b").mandatory().option(Option.ofInteger("limit", 8, "A limit."))),
            pass(named("c").requires("flat")));

    @AfterEach
    void close() {
        parts.close();
    }

    @Test
    void aRequestsSettingsStayWithIt() {
        assertEquals("a=32 b=8", parts.compile(request().set("a.size", "32").set("c.enabled", "false")));
        assertEquals("a=1 b=8 c", parts.compile());
    }

    @Test
    void requestsBeatDefaultsAndTargetsBeatTheGeneral() {
        parts.compiler.configure(Map.of("b.limit", "1", "chip/b.limit", "2"));
        assertEquals("a=1 b=2 c", parts.compile());
        assertEquals("a=1 b=1 c", parts.compile(request().target("other")));
        assertEquals("a=1 b=3 c", parts.compile(request().set("b.limit", "3")));
        assertEquals("a=1 b=4 c", parts.compile(request().set("b.limit", "3").set("chip/b.limit", "4")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.sizes     | 1     | c.enabled
            b.enabled   | false | unknown setting
            a.size      | 8     | 1, 16, 32
            c.enabled   | no    | true, false
            b.limit     | -1    | integers from 0
            b.limit     | 99999999999 | integers from 0
            gpu/b.limit | 1     | chip, other
            a.enabled   | false | requires 'flat'
            """)
    void aWrongSettingIsRefusedWithTheRightOnes(String key, String value, String hint) {
        String inRequest = assertThrows(
                        UsageException.class, () -> parts.compile(request().set(key, value)))
                .getMessage();
        assertTrue(inRequest.contains(hint), inRequest);
        String asDefault = assertThrows(UsageException.class, () -> parts.compiler.configure(Map.of(key, value)))
                .getMessage();
        assertTrue(asDefault.contains(hint), asDefault);
        assertEquals("a=1 b=8 c", parts.compile());
    }

    @Test
    void aDefaultOutlivesItsPlugin() {
        parts.install(10, 0, pass(named("x")));
        parts.compiler.configure(Map.of("x.enabled", "false"));
        parts.registry.publish(Set.of(), Set.of(10L));
        parts.install(11, 0, pass(named("x")));
        assertEquals("a=1 b=8 c", parts.compile());
    }
}
