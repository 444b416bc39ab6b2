package shale.launcher.host;

import java.util.List;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;

/** Starts the bundles of plug-ins, and makes sure that all they declare has come to life. */
final class PluginStart {
    private PluginStart() {}

    static void start(Host host, List<Bundle> bundles) {
        for (Bundle bundle : bundles) {
            try {
                bundle.start(Bundle.START_TRANSIENT);
            } catch (BundleException e) {
                throw new PluginRefusal(bundle.getSymbolicName() + " does not start: " + reason(e), e);
            }
        }
        for (Bundle bundle : bundles) {
            checkComponents(host.service(ServiceComponentRuntime.class), bundle);
        }
    }

    private static String reason(BundleException failure) {
        return failure.getCause() == null
                ? String.valueOf(failure.getMessage()).split(" Unresolved requirements:")[0]
                : failure.getCause().toString();
    }

    private static void checkComponents(ServiceComponentRuntime runtime, Bundle bundle) {
        for (ComponentDescriptionDTO component : runtime.getComponentDescriptionDTOs(bundle)) {
            String title = "component " + component.name + " of " + bundle.getSymbolicName();
            for (ComponentConfigurationDTO state : runtime.getComponentConfigurationDTOs(component)) {
                if (state.state == ComponentConfigurationDTO.FAILED_ACTIVATION) {
                    throw new PluginRefusal(title + " does not start: " + rootCause(state.failure));
                }
                if (state.state == ComponentConfigurationDTO.UNSATISFIED_REFERENCE) {
                    throw new PluginRefusal(
                            title + " finds no service for its reference " + state.unsatisfiedReferences[0].name);
                }
            }
        }
    }

    /** The runtime keeps a failure as a printed stack trace. */
    private static String rootCause(String trace) {
        String marker = "Caused by: ";
        int cause = trace.lastIndexOf(marker);
        return trace.substring(cause < 0 ? 0 : cause + marker.length())
                .lines()
                .findFirst()
                .orElse("");
    }
}
