package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.source.CompileException;

class StartTest {
    @Test
    void everyBundleIsActiveAndEveryComponentSatisfied() {
        for (Bundle bundle : Fixture.host().context().getBundles()) {
            assertEquals(Bundle.ACTIVE, bundle.getState(), bundle.toString());
        }
        ServiceComponentRuntime runtime = Fixture.host().service(ServiceComponentRuntime.class);
        for (ComponentDescriptionDTO component : runtime.getComponentDescriptionDTOs()) {
            // This one waits for ConfigAdmin, which the shared framework does not start.
            if (!component.name.endsWith("StoredSettings")) {
                for (ComponentConfigurationDTO state : runtime.getComponentConfigurationDTOs(component)) {
                    assertTrue(
                            state.state == ComponentConfigurationDTO.ACTIVE
                                    || state.state == ComponentConfigurationDTO.SATISFIED,
                            component.name + ": " + state.failure);
                }
            }
        }
    }

    @Test
    void storedIrIsCheckedThroughTheRegistry() {
        CompileRequest request =
                CompileRequest.draft().source("a.ir", "nonsense").build();
        CompileException refusal =
                assertThrows(CompileException.class, () -> Fixture.compiler().check(request));
        assertEquals("a.ir:1:1", refusal.diagnostics().get(0).location().toString());
    }
}
