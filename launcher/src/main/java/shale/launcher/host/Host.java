package shale.launcher.host;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import org.apache.felix.framework.FrameworkFactory;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.FrameworkWiring;
import org.slf4j.LoggerFactory;
import shale.ir.api.compiler.Compiler;
import shale.ir.api.compiler.CompilerFault;

/** One running Felix framework, with a private cache, since Felix's own lock does not keep out a second process. */
public final class Host implements AutoCloseable {
    /**
     * The libraries whose packages the system bundle exports, so that the launcher and the bundles share one copy of
     * each class.
     */
    private static final List<String> SHARED = List.of("ir.", "sim.core", "opt.algebraic", "org.osgi.", "slf4j-api");

    /** What only a long-lived host needs. */
    private static final List<String> MANAGEMENT = List.of("org.apache.felix.configadmin", "org.apache.felix.metatype");

    /** Starts last, so that it finds every service in place. */
    private static final String COORDINATOR = "pipeline.jar";

    private static final long STOP_MILLISECONDS = 30_000;

    private final Installation installation;
    private final Path storage;
    private final Framework framework;
    private final BundleContext context;
    private final Compiler compiler;
    private final Plugins plugins;

    private Host(Installation installation, Path storage, Framework framework) throws BundleException {
        this.installation = installation;
        this.storage = storage;
        this.framework = framework;
        framework.start();
        this.context = framework.getBundleContext();
        List<Path> jars = new ArrayList<>(installation.jars("bundles"));
        jars.removeIf(jar -> isOneOf(MANAGEMENT, jar));
        jars.sort(Comparator.comparing(jar -> jar.endsWith(COORDINATOR)));
        start(jars);
        this.compiler = service(Compiler.class);
        this.plugins = new Plugins(this);
    }

    /**
     * Starts the framework and the installation's bundles.
     *
     * @throws CompilerFault if the installation is damaged, or there is no room for the cache
     */
    public static Host start(Installation installation) {
        try {
            String exports = sharedPackages(installation);
            Path storage = Files.createTempDirectory("shale");
            Framework framework = new FrameworkFactory().newFramework(configuration(storage, exports));
            try {
                return new Host(installation, storage, framework);
            } catch (BundleException | RuntimeException e) {
                stop(framework);
                delete(storage.toFile());
                throw e;
            }
        } catch (IOException | BundleException e) {
            throw new CompilerFault("cannot start the OSGi framework: " + e, e);
        }
    }

    private static Map<String, String> configuration(Path storage, String exports) {
        return Map.ofEntries(
                Map.entry(Constants.FRAMEWORK_STORAGE, storage.toString()),
                Map.entry(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, exports),
                // A swap installs a bundle beside its predecessor, which may have the same version.
                Map.entry(Constants.FRAMEWORK_BSNVERSION, Constants.FRAMEWORK_BSNVERSION_MULTIPLE),
                Map.entry("felix.cache.locking", "false"),
                // URL handlers are global to the JVM, which may be somebody else's.
                Map.entry("felix.service.urlhandlers", "false"),
                Map.entry("felix.resolver.parallelism", "1"),
                // These print to the console. What they would say reaches the user as a refusal or a fault.
                Map.entry("felix.log.level", "0"),
                Map.entry("felix.cm.loglevel", "0"),
                Map.entry("ds.log.enabled", "false"),
                Map.entry("ds.delayed.keepInstances", "true"));
    }

    private static String sharedPackages(Installation installation) throws IOException {
        StringJoiner exports = new StringJoiner(",");
        for (Path library : installation.jars("lib")) {
            if (isOneOf(SHARED, library)) {
                try (JarFile jar = new JarFile(library.toFile())) {
                    exports.add(jar.getManifest().getMainAttributes().getValue(Constants.EXPORT_PACKAGE));
                }
            }
        }
        return exports.toString();
    }

    private static boolean isOneOf(List<String> prefixes, Path jar) {
        String name = String.valueOf(jar.getFileName());
        for (String prefix : prefixes) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private void start(List<Path> jars) throws BundleException {
        List<Bundle> bundles = new ArrayList<>();
        for (Path jar : jars) {
            bundles.add(context.installBundle("reference:" + jar.toUri()));
        }
        framework.adapt(FrameworkWiring.class).resolveBundles(bundles);
        for (Bundle bundle : bundles) {
            bundle.start(Bundle.START_TRANSIENT);
        }
    }

    /** Starts ConfigAdmin and Metatype, which a single command has no use for. */
    public void startManagement() {
        try {
            start(installation.jars("bundles").stream()
                    .filter(jar -> isOneOf(MANAGEMENT, jar))
                    .toList());
        } catch (BundleException e) {
            close();
            throw new CompilerFault("cannot start ConfigAdmin and Metatype: " + e, e);
        }
    }

    public Installation installation() {
        return installation;
    }

    public BundleContext context() {
        return context;
    }

    public Compiler compiler() {
        return compiler;
    }

    public Plugins plugins() {
        return plugins;
    }

    /** The best service of a type. */
    public <T> T service(Class<T> type) {
        List<T> services = services(type);
        if (services.isEmpty()) {
            throw new CompilerFault("no bundle provides the service " + type.getName());
        }
        return services.get(0);
    }

    /** The services of a type, the highest ranking first. */
    public <T> List<T> services(Class<T> type) {
        return services(type, bundle -> true);
    }

    <T> List<T> services(Class<T> type, Predicate<Bundle> from) {
        try {
            List<ServiceReference<T>> references = new ArrayList<>(context.getServiceReferences(type, null));
            references.sort(Comparator.reverseOrder());
            List<T> services = new ArrayList<>();
            for (ServiceReference<T> reference : references) {
                Bundle bundle = reference.getBundle();
                T service = bundle != null && from.test(bundle) ? context.getService(reference) : null;
                if (service != null) {
                    services.add(service);
                }
            }
            return services;
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        plugins.close();
        stop(framework);
        deleteStorage();
    }

    /** All that a process which is about to exit needs to do. */
    public void deleteStorage() {
        delete(storage.toFile());
    }

    private static void stop(Framework framework) {
        try {
            framework.stop();
            framework.waitForStop(STOP_MILLISECONDS);
        } catch (BundleException e) {
            LoggerFactory.getLogger(Host.class).warn("The framework did not stop cleanly", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void delete(File file) {
        File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (children != null) {
            for (File child : children) {
                delete(child);
            }
        }
        if (!file.delete() && file.exists()) {
            LoggerFactory.getLogger(Host.class).warn("Cannot delete {}", file);
        }
    }
}
