package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.metatype.AttributeDefinition;
import org.osgi.service.metatype.MetaTypeService;
import org.osgi.service.metatype.ObjectClassDefinition;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.Compiler;
import shale.ir.api.service.Source;
import shale.launcher.Shale;

/** The compiler as a plain Java program and an OSGi administrator see it. */
class EmbeddingTest {
    private static final String SWITCH = "lower.imad24.enabled";

    private final Shale shale = Shale.open(Fixture.INSTALLATION.home());

    @AfterEach
    void close() {
        shale.close();
    }

    private <T> T service(Class<T> type) {
        return shale.bundleContext().getService(shale.bundleContext().getServiceReference(type));
    }

    private boolean usesNarrowMultiplies() {
        CompileRequest request = Fixture.request("gfx900", Fixture.ROOT.resolve("examples/shaders/palette.comp"))
                .build();
        return shale.compiler().compile(request).stages().get(0).listing().contains("_i24");
    }

    @Test
    void compilesFromStringsUntilItIsClosed() {
        CompileRequest.Draft request = CompileRequest.draft()
                .target("gfx900")
                .source("a.comp", "#version 450\n#include \"body\"\n")
                .includes((name, includer, angled) -> Optional.of(Source.of(name, "void main() {}")));
        assertTrue(
                shale.compiler().compile(request.build()).stages().get(0).code().bytes().length > 0);
        assertThrows(
                CancellationException.class,
                () -> shale.compiler().compile(request.cancelledWhen(() -> true).build()));

        Path storage = Path.of(shale.bundleContext().getProperty(Constants.FRAMEWORK_STORAGE));
        shale.close();
        assertFalse(Files.exists(storage));
        assertThrows(IllegalStateException.class, () -> shale.compiler().compile(request.build()));
    }

    @Test
    void configAdminAndTheApiHoldTheSameDefaults() throws IOException {
        Configuration configuration = service(ConfigurationAdmin.class).getConfiguration(Compiler.PID, "?");
        configuration.update(FrameworkUtil.asDictionary(Map.of(SWITCH, false)));
        assertFalse(usesNarrowMultiplies());
        configuration.update(FrameworkUtil.asDictionary(Map.of(SWITCH, "perhaps")));
        assertFalse(usesNarrowMultiplies());
        configuration.delete();
        assertTrue(usesNarrowMultiplies());

        shale.compiler().configure(Map.of("gfx900/" + SWITCH, "false"));
        assertFalse(usesNarrowMultiplies());
        assertEquals(
                "false",
                service(ConfigurationAdmin.class)
                        .getConfiguration(Compiler.PID, "?")
                        .getProperties()
                        .get("gfx900/" + SWITCH));
    }

    @Test
    void metatypeDescribesTheSettingsOfWhatIsInstalled() {
        shale.plugins().install(PluginKit.example("acme-mad16"));
        Bundle coordinator =
                shale.bundleContext().getServiceReference(Compiler.class).getBundle();
        Map<String, AttributeDefinition> attributes = Arrays.stream(service(MetaTypeService.class)
                        .getMetaTypeInformation(coordinator)
                        .getObjectClassDefinition(Compiler.PID, null)
                        .getAttributeDefinitions(ObjectClassDefinition.ALL))
                .collect(Collectors.toMap(AttributeDefinition::getID, attribute -> attribute));
        assertEquals(
                AttributeDefinition.BOOLEAN, attributes.get("lower.imad24.fuse").getType());
        assertEquals("", attributes.get("lower.bool.size").validate("32"));
        assertTrue(attributes.get("lower.bool.size").validate("7").contains("8, 16, 32"));
    }
}
