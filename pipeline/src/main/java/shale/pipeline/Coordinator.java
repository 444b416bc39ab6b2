package shale.pipeline;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleListener;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.service.component.AnyService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import shale.ir.api.compiler.Compiler;
import shale.ir.api.compiler.Deployment;
import shale.ir.api.compiler.Origin;

/** Joins the service registry to the compiler: it follows the services as they change, and publishes the two APIs. */
@Component(
        immediate = true,
        service = {})
public final class Coordinator {
    private static final String SERVICE = "(objectClass=shale.ir.api.service.";
    private static final String PARTS = "(|" + SERVICE + "Frontend)" + SERVICE + "Pass)" + SERVICE + "ProgramPass)"
            + SERVICE + "Rewriter)" + SERVICE + "Simplifier)" + SERVICE + "OpcodeProvider)" + SERVICE + "Backend))";

    /** Longer than any real compile, and shorter than a host waits for a bundle to stop. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final BundleContext context;
    private final Registry registry = new Registry(PATIENCE);
    private final PipelineCompiler compiler = new PipelineCompiler(registry.publisher());
    private final List<ServiceRegistration<?>> registrations = new ArrayList<>();
    private final SynchronousBundleListener beforeStart = this::beforeStart;
    private final BundleListener afterStart = this::afterStart;

    @Activate
    public Coordinator(BundleContext context) {
        this.context = context;
    }

    @Activate
    void activate() {
        context.addBundleListener(beforeStart);
        context.addBundleListener(afterStart);
        registry.open();
        registrations.add(context.registerService(Deployment.class, registry, null));
        registrations.add(context.registerService(PipelineCompiler.class, compiler, null));
        registrations.add(context.registerService(Compiler.class, compiler, null));
    }

    @Deactivate
    void deactivate() {
        registrations.forEach(ServiceRegistration::unregister);
        context.removeBundleListener(beforeStart);
        context.removeBundleListener(afterStart);
        compiler.close();
    }

    @Reference(
            service = AnyService.class,
            target = PARTS,
            cardinality = ReferenceCardinality.MULTIPLE,
            policy = ReferencePolicy.DYNAMIC)
    void addPart(Object service, ServiceReference<?> reference) {
        Bundle bundle = reference.getBundle();
        String name = String.valueOf(bundle.getSymbolicName());
        boolean thirdParty = !name.startsWith("shale.") || registry.isPlugin(bundle.getBundleId());
        int ranking = reference.getProperty(Constants.SERVICE_RANKING) instanceof Integer given ? given : 0;
        Origin origin = new Origin(name, bundle.getVersion().toString(), thirdParty);
        registry.bind(new Registered(service, idOf(reference), ranking, bundle.getBundleId(), origin));
    }

    void removePart(ServiceReference<?> reference) {
        Bundle bundle = reference.getBundle();
        registry.unbind(idOf(reference), bundle == null || bundle.getState() == Bundle.STOPPING);
    }

    private static long idOf(ServiceReference<?> reference) {
        return (Long) reference.getProperty(Constants.SERVICE_ID);
    }

    private void beforeStart(BundleEvent event) {
        if (event.getType() == BundleEvent.STARTING) {
            registry.starting(event.getBundle().getBundleId());
        }
    }

    /** Asynchronous listeners hear of a start after the synchronous ones, among which components are registered. */
    private void afterStart(BundleEvent event) {
        long bundle = event.getBundle().getBundleId();
        if (event.getType() == BundleEvent.STARTED) {
            registry.started(bundle);
        } else if (event.getType() == BundleEvent.UNINSTALLED) {
            registry.uninstalled(bundle);
        }
    }
}
